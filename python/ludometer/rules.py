"""Write a game in one Python file, with a turn that reads as the rule book does.

    from ludometer.rules import Game, option, roll, win

    goal = option(30, "The square to reach", range(10, 101))

    class Race(Game):
        def __init__(self):
            self.square = [0, 0]

        def turn(self, seat):
            self.square[seat] += roll(6)
            if self.square[seat] >= goal:
                win(seat)

`ludometer run race.py` then plays it. Seats count from 0. Three names in the file have a meaning:
`players` is the number of seats (1 to 8, or 2 if absent), `teams` lists the seats of each team, and
`hidden` says whether there are secrets.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar, overload

from ludometer._runtime import calls, chance, endings, options
from ludometer._runtime.faults import RuleError
from ludometer._runtime.limits import DEFAULT_MAX_TURNS
from ludometer._runtime.state import now
from ludometer._runtime.streams import DICE, INCREMENT, MASK, MULTIPLIER, PICKS, below, branch

if TYPE_CHECKING:
    from random import Random

__all__ = [
    "Game",
    "RuleError",
    "View",
    "choose",
    "choose_together",
    "finish",
    "lose",
    "option",
    "play",
    "roll",
    "shuffle",
    "take_at_random",
    "tally",
    "tie",
    "win",
]

T = TypeVar("T")


class Game:
    """A rule file has one subclass of this. Keep all that changes in a game on `self`.

    `__init__(self)` sets a game up, and `turn` plays one go. These may be added:

    - `evaluate(self, seat)`: a number that is higher the better that seat stands, for the bots
      that look ahead;
    - `determinize(self, seat)`: replaces all that `seat` cannot see with a random guess;
    - `__str__(self)`: the position as text, for `replay --board`.
    """

    def turn(self, seat: int) -> None:
        """Plays one player's go. Returning without a roll or a choice is a pass."""
        raise NotImplementedError

    def first_seat(self) -> int:
        """Who has the first turn. It is asked after `__init__`, and may roll."""
        return 0

    def next_seat(self, seat: int) -> int:
        """Whose turn follows that of `seat`. Unless this is overridden, play goes round."""
        return (seat + 1) % now.seats


class View(Protocol):
    """What a bot's `choose(view)` is given. It returns one of `view.moves`."""

    @property
    def seat(self) -> int:
        """The bot's seat, from 1 as in results."""

    @property
    def options(self) -> Mapping[str, Any]:
        """The variant's options."""

    @property
    def moves(self) -> Sequence[str]:
        """The legal moves, in the title's notation."""

    @property
    def history(self) -> Sequence[Mapping[str, Any]]:
        """This game's steps, as `replay --json` gives them. In a hidden game, only its own."""

    @property
    def picture(self) -> str:
        """The position as text. A hidden game shows a guess, or else refuses."""

    @property
    def evaluations(self) -> Sequence[float]:
        """The title's evaluation for this seat after each move. Secrets are as in `picture`."""

    @property
    def random(self) -> Random:
        """The only source of chance that keeps a bot's games reproducible."""


@overload
def option(default: bool, help: str) -> bool: ...
@overload
def option(default: int, help: str, values: Sequence[int]) -> int: ...
@overload
def option(default: float, help: str, values: Sequence[float]) -> float: ...
@overload
def option(default: str, help: str, values: Sequence[str]) -> str: ...
def option(default: Any, help: str = "", values: Any = None) -> Any:
    """Declares a rule that studies can vary, and gives its value.

    Assign it to a name at the top of the file. That name, in lower case, is the option's:

        goal = option(100, "The score that wins", range(2, 1001))
        komi = option(1.5, "Points for moving second", [0.5, 1.5, 2.5])
        exact = option(True, "The last square needs an exact roll")
        last = option("wins", "What taking the last match does", ["wins", "loses"])
    """
    return options.declare(default, help, values, sys._getframe(1))


def roll(sides: int) -> int:
    """Rolls a fair die for the mover, and gives a face from 1 to `sides`."""
    # Python compares numbers below 2**30 faster, so larger dice go the long way.
    if now.calls >= now.quick_calls or type(sides) is not int or not 0 < sides < 0x3FFFFFFF:
        return calls.roll(sides)
    now.calls += 1
    # This is `below`, written out: one more call would cost a tenth of a dice game's time.
    seat = now.seat
    old = now.dice[seat]
    if old is None:
        old = branch(now.roots[DICE][seat], now.number)
    now.dice[seat] = old * MULTIPLIER + INCREMENT & MASK
    doubled = ((old >> 45 ^ old >> 27) & 0xFFFFFFFF) * 0x100000001
    product = (doubled >> (old >> 59) & 0xFFFFFFFF) * sides
    if product & 0x3FFFFFFF < sides and product & 0xFFFFFFFF < 0x100000000 % sides:
        return below(DICE, seat, sides) + 1
    return (product >> 32) + 1


def take_at_random(bag: MutableSequence[T]) -> T:
    """Removes a random item from a list and gives it, as when drawing from a shuffled deck."""
    if now.calls >= now.quick_calls or type(bag) is not list or not bag:
        item: T = calls.take_at_random(bag)
    else:
        now.calls += 1
        item = bag.pop(below(DICE, now.seat, len(bag)))
    return item


def shuffle(*lists: MutableSequence[Any]) -> None:
    """Shuffles a list in place. Given several, it deals their items out again among them."""
    chance.deal(lists, "shuffle")


def choose(moves: Iterable[T], *, by: int | None = None, **strategies: Callable[[T], Any]) -> T:
    """Lets the mover, or seat `by`, pick one of `moves`, which may be any objects.

    Each other keyword is a strategy: a function that rates a move. The bot of that name plays a
    move that rates highest, and plays at random in a choice that does not name it.

        card = choose(hand, highest=lambda card: card.rank)

    A parameter with a literal default is a setting of that bot, as in `--bot near:rank=9`:

        card = choose(hand, near=lambda card, rank=7: -abs(card.rank - rank))
    """
    listed: Sequence[T] = (
        moves if type(moves) is list or type(moves) is tuple else calls.listed(moves, "choose")
    )
    count, seat = len(listed), now.seat
    if by is not None:
        seat = by if type(by) is int and 0 <= by < now.seats else -1
    if now.calls >= now.quick_calls or not count or seat < 0:
        move: T = calls.choose(listed, by, strategies)
        return move
    now.calls += 1
    if count == 1:
        return listed[0]
    bot = now.bots[seat]
    if bot is not None:
        return listed[bot(listed, seat, strategies)]
    old = now.picks[seat]
    if old is None:
        old = branch(now.roots[PICKS][seat], now.number)
    now.picks[seat] = old * MULTIPLIER + INCREMENT & MASK
    doubled = ((old >> 45 ^ old >> 27) & 0xFFFFFFFF) * 0x100000001
    product = (doubled >> (old >> 59) & 0xFFFFFFFF) * count
    if product & 0x3FFFFFFF < count and product & 0xFFFFFFFF < 0x100000000 % count:
        return listed[below(PICKS, seat, count)]
    return listed[product >> 32]


def choose_together(
    moves: Callable[[int], Iterable[T]], **strategies: Callable[[int, T], Any]
) -> list[Any]:
    """Lets every seat pick from `moves(seat)` without seeing the other picks, and gives the picks.

    They are by seat, with `None` where there was no move. A strategy is given a seat and a move.

        bids = choose_together(lambda seat: self.hands[seat], highest=lambda seat, card: card)
    """
    return calls.choose_together(moves, strategies)


def win(*seats: int) -> NoReturn:
    """Ends the game at once. These seats win, with their teams; a single side need name none."""
    raise endings.win(seats)


def lose() -> NoReturn:
    """Ends a game for one, or a co-operative game, as a loss."""
    raise endings.lose()


def tie() -> NoReturn:
    """Ends the game at once, as a draw between all sides."""
    raise endings.tie()


def finish(scores: Iterable[float] | Iterable[tuple[Any, ...]]) -> NoReturn:
    """Ends the game with each seat's points: a number, or a tuple whose later entries break ties.

    The side of the highest seat wins. If several sides lead, they draw, and share the point.
    """
    raise endings.finish(scores)


def tally(
    name: str,
    amount: int = 1,
    seat: int | None = None,
    at: int | str | tuple[int, int] | None = None,
    item: object = None,
) -> None:
    """Counts something for the mover, or for `seat`. `at` is the place where it happened.

    `item` is what it was counted for, such as a card or a character.
    Reports show its mean a game, and `tally.NAME` is a metric like any other.
    """
    if not (
        now.quick_calls
        and type(name) is str
        and name
        and type(amount) is int
        and (seat is None or (type(seat) is int and 0 <= seat < now.seats))
        and (at is None or type(at) is int or type(at) is str)
        and (item is None or type(item) is str)
    ):
        calls.tally(name, amount, seat, at, item)
    elif now.tallies is not None:
        now.tallies.append((now.seat if seat is None else seat, name, amount, at, item))


def play(
    variant: str | os.PathLike[str],
    *,
    game: int = 0,
    seed: int = 1,
    bots: str | Sequence[str] = "random",
    max_turns: int = DEFAULT_MAX_TURNS,
    after: str | None = None,
) -> dict[str, Any]:
    """Plays one game of a study in this process, where a debugger can stop in it.

        play("pig.py:goal=50", game=7, seed=1, bots=["hold_at_20", "random"])

    The arguments are those of `ludometer replay`. No limit on time or memory applies, and
    exceptions are left to propagate. It gives the game's `winner` (from 1, or 0 for none), the
    `winners` who share its point, `end`, `points`, `turns` and `steps`.
    """
    if options.is_loading():
        raise RuleError(
            'play() is called as the file loads; put it under `if __name__ == "__main__":`'
        )
    from ludometer._runtime import debugging

    flags = {"game": game, "seed": seed, "bots": bots, "max_turns": max_turns, "after": after}
    return debugging.play(Game, os.fspath(variant), flags)
