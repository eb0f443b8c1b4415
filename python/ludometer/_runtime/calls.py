"""The calls in full: each checks its arguments, and then asks the referee."""

from __future__ import annotations

from collections.abc import Mapping, MutableSequence, Sequence
from operator import index
from typing import Any, NoReturn

from ludometer._runtime import pie
from ludometer._runtime.faults import RuleError, quote
from ludometer._runtime.limits import MAX_CALLS_IN_A_TURN, MAX_SIDES
from ludometer._runtime.state import DRAW, Strategies, halt, now


def refuse(message: str) -> NoReturn:
    halt(RuleError(message))


def whole(value: Any) -> int | None:
    """The value as an int, if it is one of any library's."""
    try:
        return index(value)
    except TypeError:
        return None


def seats_text() -> str:
    return "the only seat is 0" if now.seats == 1 else f"give a seat from 0 to {now.seats - 1}"


def _admit(call: str) -> None:
    if now.halt is not None:
        halt(now.halt)
    if now.barred:
        refuse(f"{call}() is called {now.barred}; call it from __init__, turn or next_seat")


def _admit_input(call: str) -> None:
    _admit(call)
    if now.calls >= MAX_CALLS_IN_A_TURN:
        refuse(
            f"one turn has made {MAX_CALLS_IN_A_TURN:,} rolls and choices, and may never end; "
            "turn() must return after one player's go"
        )
    pie.offer()


def _end(winner: int) -> NoReturn:
    now.is_pie_open = False
    now.referee.end(winner)


def _seat(value: object, call: str) -> int:
    """The seat that plays the side which the file names."""
    seat = whole(value)
    if seat is None or not 0 <= seat < now.seats:
        refuse(f"{call.format(quote(value))} names no seat; {seats_text()}")
    return seat ^ now.swapped


def roll(sides: object) -> int:
    _admit_input("roll")
    count = whole(sides)
    if count is None or not 0 < count <= MAX_SIDES:
        refuse(f"roll({quote(sides)}) is no die; give a whole number from 1 to {MAX_SIDES:,}")
    return now.referee.roll(count, None) + 1


def take_at_random(bag: object) -> Any:
    _admit_input("take_at_random")
    if not isinstance(bag, MutableSequence):
        refuse(f"take_at_random() cannot take from {quote(bag)}; keep the items in a list")
    if not bag:
        refuse("take_at_random() is given an empty list; refill it first, or end the game")
    position = now.referee.roll(len(bag), bag)
    item = bag[position]
    del bag[position]
    return item


def listed(moves: Any) -> list[Any]:
    try:
        each = iter(moves)
    except TypeError:
        each = None
    if each is None:
        refuse(f"choose() is given {quote(moves)}; give it a list of the legal moves")
    return list(each)


def choose(moves: Sequence[Any], by: object, strategies: Strategies) -> Any:
    _admit_input("choose")
    if not moves:
        refuse("choose() is given no moves; if there are none, return to pass, or end the game")
    seat = now.seat if by is None else _seat(by, "choose(by={})")
    return moves[now.referee.choose(moves, seat, strategies)]


def win(seat: object) -> NoReturn:
    _admit("win")
    _end(_seat(seat, "win({})") + 1)


def tie() -> NoReturn:
    _admit("tie")
    _end(DRAW)


def finish(scores: Any) -> NoReturn:
    _admit("finish")
    is_ordered = type(scores) is list or (
        hasattr(scores, "__iter__") and not isinstance(scores, (Mapping, set, frozenset))
    )
    given = list(scores) if is_ordered else []
    if len(given) != now.seats:
        refuse(
            f"finish() is given {quote(given or scores)}; "
            f"give a list with a score for each seat, {now.seats} in all"
        )
    for score in given:
        if whole(score) is None and not (isinstance(score, float) and score.is_integer()):
            refuse(f"finish() is given the score {quote(score)}; give whole numbers")
    if now.swapped:
        given.reverse()
    if now.tallies is not None:
        now.tallies += [(seat, "score", int(score), None) for seat, score in enumerate(given)]
    best = max(given)
    _end(given.index(best) + 1 if given.count(best) == 1 else DRAW)


def tally(name: object, amount: Any, seat: object, at: Any) -> None:
    _admit("tally")
    if not isinstance(name, str) or not name:
        refuse(f'tally() is given the name {quote(name)}; give a text, as in tally("captures")')
    if whole(amount) is None:
        refuse(f"tally() is given the amount {quote(amount)}; give a whole number")
    owner = now.seat if seat is None else _seat(seat, "tally(seat={})")
    is_pair = isinstance(at, (tuple, list)) and len(at) == 2 and None not in map(whole, at)
    if not (at is None or is_pair or isinstance(at, str) or whole(at) is not None):
        refuse(
            f"tally(at={quote(at)}) names no place; "
            "give a whole number, a name or a pair of whole numbers"
        )
    if now.tallies is not None:
        place = tuple(map(index, at)) if is_pair else at if isinstance(at, str) else whole(at)
        now.tallies.append((owner, name, index(amount), place))
