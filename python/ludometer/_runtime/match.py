"""Plays a game straight through. Every game that is recorded is played here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ludometer._runtime import streams
from ludometer._runtime.calls import pass_turn, seats_text, whole
from ludometer._runtime.faults import RuleError, place_of_function, quote
from ludometer._runtime.limits import MAX_CALLS_IN_A_TURN
from ludometer._runtime.notation import PASS, notations, word_for
from ludometer._runtime.sides import UNFINISHED, Points
from ludometer._runtime.state import OUTSIDE, Bot, Referee, Stop, Strategies, Tally, halt, now
from ludometer._runtime.title import Title

# A game's ending, turns, opening, starter, rounds (or 0 if the turns went round) and points.
Row = tuple[int, int, int, int, int, Points]


class Step(NamedTuple):
    seat: int
    is_roll: bool
    # The index of the move, or the face less one.
    pick: int
    among: int
    # The move's notation, or the text of the item taken, if a watcher wants it.
    text: str | None
    # That move or item itself.
    item: Any = None
    is_shuffle: bool = False


class Watcher:
    # Whether it reads the text of a move, and of an item that is taken at random.
    wants_moves = wants_items = False

    def begin(self) -> None:
        """A game is about to start."""

    def step(self, step: Step) -> None:
        """A roll, a choice or a pass was made."""

    def turn(self, game: Any) -> None:
        """A turn has ended."""


def ask_first_seat(title: Title, game: Any) -> int:
    """Ends the set-up. It makes the seat that has the first turn the mover, and gives it."""
    if title.has_first_seat:
        now.seat = _seat_from(game.first_seat(), game.first_seat)
    now.is_undecided, now.idle_calls = False, now.calls
    return now.seat


def ask_next_seat(game: Any, seat: int) -> int:
    """Makes the seat that follows `seat` the mover, and gives it."""
    now.is_undecided = True
    following: int = game.next_seat(seat)
    if type(following) is not int or not 0 <= following < now.seats:
        following = _seat_from(following, game.next_seat)
    now.is_undecided = False
    now.seat = following
    return following


def _seat_from(answer: object, method: Any) -> int:
    seat = whole(answer)
    if seat is None or not 0 <= seat < now.seats:
        message = f"{method.__name__}() gives {quote(answer)}; {seats_text()}"
        halt(RuleError(message, place_of_function(method)))
    return seat


class Match(Referee):
    def __init__(self, title: Title, seed: int, max_turns: int) -> None:
        self.title, self.sides, self.max_turns = title, title.sides, max_turns
        self.has_together = title.has_together
        self.roots = streams.roots(seed, title.seats)
        # The states that each seat's streams start in, where those do not follow from the seed.
        self.dice: list[int | None] = [None] * title.seats
        self.picks: list[int | None] = [None] * title.seats
        self.bots: list[Bot] = [None] * title.seats
        # The inputs that every game starts with. Watchers are not told of them.
        self.prefix: Sequence[int] = ()
        self.has_openings = False
        self.keeps_tallies = False
        self.tallies: list[Tally] = []
        self.watchers: list[Watcher] = []
        self.wants_moves = self.wants_items = False
        self.game: Any = None
        self.ending = UNFINISHED
        self.points: Points = None
        # Unless the turns go round: those that each seat has had, but for those of all together.
        self.turns_had = [0] * title.seats
        self.opening: int | None = None
        # How many inputs of the prefix have been used.
        self.told = 0
        # Whether watchers have been told of a step of the turn in play.
        self.has_steps = False

    def play(
        self,
        number: int,
        game: Any = None,
        side: int = 0,
        has_moved: bool = False,
        plays_itself: bool = True,
    ) -> Row:
        """Plays from the beginning, or carries on a `game` in which the turn is that of `side`."""
        title, max_turns = self.title, self.max_turns
        seats, goes_round = title.seats, title.goes_round
        seat = starter = side
        now.begin(self, seats, seat, plays_itself)
        # From turn `alarm` on, each turn ends with a check of `plays_itself` and of the cap.
        alarm = together = 0
        now.number, now.roots, now.bots = number, self.roots, self.bots
        now.dice, now.picks = self.dice[:], self.picks[:]
        self.game, self.told, self.has_steps = game, 0, False
        self.ending = UNFINISHED
        if not goes_round:
            turns_had = self.turns_had = [0] * seats
        self.opening = None if self.has_openings else 0
        if self.keeps_tallies:
            now.tallies = self.tallies = []
        if self.watchers:
            self._ready_watchers()
        self._speed_up()
        try:
            if game is None:
                now.is_undecided = True
                game = self.game = title.game()
                seat = starter = ask_first_seat(title, game)
            elif has_moved:
                seat = ask_next_seat(game, seat)
            while True:
                game.turn(seat)
                if not now.quick_calls:
                    self._close_turn()
                now.turns = turns = now.turns + 1
                if turns >= alarm:
                    now.plays_itself &= now.calls == now.idle_calls
                    now.idle_calls, alarm = 0, 0 if now.plays_itself else max_turns
                    if turns >= max_turns:
                        now.quick_calls = 0
                now.calls = 0
                if goes_round:
                    seat = now.seat = (seat + 1) % seats
                elif now.is_together:
                    together, now.is_together = together + 1, False
                    seat = ask_next_seat(game, seat)
                else:
                    turns_had[now.seat] += 1
                    seat = ask_next_seat(game, seat)
        except BaseException as error:
            # What halted the game outranks what the user's handlers raised afterwards.
            if now.halt is None or (now.halt is error and type(error) is not Stop):
                raise
            if type(now.halt) is not Stop:
                raise now.halt from None
        finally:
            now.barred, now.halt, now.quick_calls = OUTSIDE, None, 0
        if self.has_steps:
            self._tell_of_turn()
        turns, rounds = now.turns + (now.calls > 0), 0 if goes_round else together + self._rounds()
        return self.ending, turns, self.opening or 0, starter, rounds, self.points

    def _rounds(self) -> int:
        """The most turns of one seat, with the turn in play."""
        if now.calls and now.is_together:
            return max(self.turns_had) + 1
        if now.calls and not now.is_undecided:
            self.turns_had[now.seat] += 1
        return max(self.turns_had)

    def roll(self, sides: int, bag: Any) -> int:
        if (told := self._begin_input()) is not None:
            return told
        pick = self.draw(sides)
        if self.watchers:
            is_named = bag is not None and self.wants_items
            text = self._guarded(word_for, bag[pick]) if is_named else None
            is_shuffle = now.progress is not None and now.progress.call == "shuffle"
            item = bag[pick] if is_named else None
            self._tell(Step(now.seat, True, pick, sides, text, item, is_shuffle))
        return pick

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if (told := self._begin_input()) is not None:
            return told
        pick = self.decide(moves, seat, strategies)
        if self.opening is None:
            self.opening = pick
            self._speed_up()
        if self.watchers:
            text = self._guarded(notations, moves)[pick] if self.wants_moves else None
            self._tell(Step(seat, False, pick, len(moves), text, moves[pick]))
        return pick

    def draw(self, sides: int) -> int:
        return streams.below(streams.DICE, now.seat, sides)

    def decide(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        if len(moves) == 1:
            return 0
        bot = self.bots[seat]
        return (
            bot(moves, seat, strategies) if bot else streams.below(streams.PICKS, seat, len(moves))
        )

    def end(self, ending: int, points: Points) -> BaseException:
        self.ending, self.points = ending, points
        now.halt, now.quick_calls = Stop(), 0
        return now.halt

    def _ready_watchers(self) -> None:
        self.wants_moves = any(watcher.wants_moves for watcher in self.watchers)
        self.wants_items = any(watcher.wants_items for watcher in self.watchers)
        for watcher in self.watchers:
            watcher.begin()

    def _begin_input(self) -> int | None:
        """Counts the call, and gives its input if that is part of the prefix."""
        if self.told < len(self.prefix):
            now.calls += 1
            self.told += 1
            self._speed_up()
            return self.prefix[self.told - 1]
        if now.turns >= self.max_turns:
            raise self.end(UNFINISHED, None)
        now.calls += 1
        return None

    def _speed_up(self) -> None:
        """Lets calls skip this referee, once it has nothing to add to them."""
        is_routine = self.told == len(self.prefix) and self.opening is not None
        if is_routine and not self.watchers and now.turns < self.max_turns:
            now.quick_calls = MAX_CALLS_IN_A_TURN

    def _close_turn(self) -> None:
        if now.halt is not None:
            raise now.halt
        if not now.calls:
            pass_turn([PASS])
        if self.has_steps:
            self._tell_of_turn()
        self._speed_up()

    def _tell(self, step: Step) -> None:
        self.has_steps = True
        for watcher in self.watchers:
            self._guarded(watcher.step, step)

    def _tell_of_turn(self) -> None:
        self.has_steps = False
        for watcher in self.watchers:
            watcher.turn(self.game)

    @staticmethod
    def _guarded(work: Any, argument: Any) -> Any:
        """What goes wrong in here is not for the user's `except` to catch."""
        try:
            return work(argument)
        except BaseException as error:
            halt(error)
