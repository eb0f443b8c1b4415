"""What a user's bot sees of a game with `determinize`: one guess, the same for all of its view."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from ludometer._runtime import streams
from ludometer._runtime.calls import refuse
from ludometer._runtime.display import picture_of
from ludometer._runtime.evaluation import bounded, raw_value
from ludometer._runtime.faults import RuleError, explain, place_of_error, place_of_function
from ludometer._runtime.notation import notations
from ludometer._runtime.positions import Position
from ludometer._runtime.replay import TurnReplay
from ludometer._runtime.sides import Points
from ludometer._runtime.state import Referee, Strategies, aside, halt, now
from ludometer._runtime.tracking import Tracker

ONLY_CHANCE = "determinize() chooses or ends the game; call nothing but chance there"


class Guess(Referee):
    has_together = True

    def __init__(self, tracker: Tracker, side: int, seed: int) -> None:
        self.tracker, self.title = tracker, tracker.explorer.title
        self.sides, self.side, self.seed = self.title.sides, side, seed

    def show(self, part: str, game: Any, words: list[str], is_pie_offered: bool) -> Any:
        """The `picture` of the real `game`, or the `evaluations` after the moves in `words`."""
        try:
            guess = self.redealt(self.tracker.explorer.copy(game))
            if part == "picture":
                return picture_of(guess)
            if not self.title.has_evaluation:
                return [0] * (2 if is_pie_offered else len(words))
            if is_pie_offered:
                return [_worth(guess, 1), _worth(guess, 0)]
            # A pick does nothing until the others are known.
            if now.progress is not None:
                return [_worth(guess, self.side)] * len(words)
            position = aside(self.tracker.position)
            return [aside(_GuessedTurn(self, position, word).worth) for word in words]
        except Exception as error:
            raise RuleError(f"in a bot's guess, {explain(error)}", place_of_error(error)) from error

    def redealt(self, game: Any) -> Any:
        if game is None:
            raise RuleError(
                "a seat chooses in `__init__`, before there is a game for determinize() to guess "
                "at; make that choice in turn()",
                place_of_function(self.title.game.__init__),
            )
        aside(self._determinize, game)
        return game

    def _determinize(self, game: Any) -> None:
        now.begin(self, self.title.seats, self.side, plays_itself=False)
        now.dice = [streams.branch(self.seed, 0)] * self.title.seats
        game.determinize(self.side)
        if now.halt is not None:
            raise now.halt

    def roll(self, sides: int, bag: Sequence[Any] | None) -> int:
        return streams.below(streams.DICE, self.side, sides)

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> NoReturn:
        refuse(ONLY_CHANCE)

    def end(self, ending: int, points: Points) -> NoReturn:
        refuse(ONLY_CHANCE)


class _GuessedTurn(TurnReplay):
    """Replays the turn up to the bot's choice, makes the guess there, and then one move."""

    def __init__(self, guess: Guess, position: Position, word: str) -> None:
        super().__init__(guess.title, position.inputs, None, lambda run: self._evaluate())
        self.guess, self.position, self.word = guess, position, word
        self.value: float = 0

    def worth(self) -> float:
        origin = self.position.origin
        if self.run(origin, self.guess.tracker.explorer.copy(origin.game)) is not None:
            self._evaluate()
        return self.value

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if now.calls == len(self.position.inputs):
            self.guess.redealt(self.game)
            if self.word not in (words := notations(moves)):
                message = (
                    "determinize() changes the moves of the seat that it guesses for; leave all "
                    "that the seat can see as it is"
                )
                halt(RuleError(message, place_of_function(self.game.determinize)))
            self.inputs.append(words.index(self.word))
        return super().choose(moves, seat, strategies)

    def _evaluate(self) -> None:
        # A file need not be able to evaluate a game that is over.
        with suppress(*[Exception] * (self.next is not None and self.next[0] == "over")):
            self.value = _worth(self.game, self.guess.side)


def _worth(game: Any, side: int) -> float:
    return bounded(raw_value(game, side))
