"""The calls of play in full: each checks its arguments, and then asks the referee."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from numbers import Real
from operator import index
from types import MethodType
from typing import Any, NoReturn

from ludometer._runtime.faults import RuleError, quote
from ludometer._runtime.limits import MAX_CALLS_IN_A_TURN, MAX_SIDES
from ludometer._runtime.notation import PASS, text_of_item
from ludometer._runtime.state import Progress, Strategies, halt, now

# The only move of the turn in which a game that plays itself ends.
LAST_PASS = (PASS,)


def refuse(message: str) -> NoReturn:
    halt(RuleError(message))


def whole(value: Any) -> int | None:
    """The value as an int, if it is a whole number of any library's, such as 19.0."""
    try:
        return int(index(value))
    except TypeError:
        return int(float(value)) if isinstance(value, Real) and value % 1 == 0 else None


def seats_text() -> str:
    return "the only seat is 0" if now.seats == 1 else f"give a seat from 0 to {now.seats - 1}"


def admit(call: str) -> None:
    if now.halt is not None:
        halt(now.halt)
    if now.barred:
        refuse(
            f"{call}() is called {now.barred}; call it from __init__, first_seat, turn or next_seat"
        )


def admit_input(call: str) -> None:
    admit(call)
    if now.calls >= MAX_CALLS_IN_A_TURN:
        refuse(
            f"one turn has made {MAX_CALLS_IN_A_TURN:,} rolls and choices, and may never end; "
            "turn() must return after one player's go"
        )


def seat_named(value: object, call: str) -> int:
    seat = whole(value)
    if seat is None or not 0 <= seat < now.seats:
        refuse(f"{call.format(quote(value))} names no seat; {seats_text()}")
    return seat


def roll(sides: object) -> int:
    admit_input("roll")
    count = whole(sides)
    if count is None or not 0 < count <= MAX_SIDES:
        refuse(f"roll({quote(sides)}) is no die; give a whole number from 1 to {MAX_SIDES:,}")
    return now.referee.roll(count, None) + 1


def take_at_random(bag: object) -> Any:
    admit_input("take_at_random")
    if not isinstance(bag, MutableSequence):
        refuse(f"take_at_random() cannot take from {quote(bag)}; keep the items in a list")
    if not bag:
        refuse("take_at_random() is given an empty list; refill it first, or end the game")
    position = now.referee.roll(len(bag), bag)
    item = bag[position]
    del bag[position]
    return item


def listed(moves: Any, call: str) -> list[Any]:
    try:
        each = iter(moves)
    except TypeError:
        each = None
    if each is None:
        refuse(f"{call}() is given the moves {quote(moves)}; give it a list of the legal ones")
    return list(each)


def choose(moves: Sequence[Any], by: object, strategies: Strategies) -> Any:
    admit_input("choose")
    if not moves:
        refuse("choose() is given no moves; if there are none, return to pass, or end the game")
    seat = now.seat if by is None else seat_named(by, "choose(by={})")
    return moves[now.referee.choose(moves, seat, strategies)]


def choose_together(moves: Any, strategies: Strategies) -> list[Any]:
    admit_input("choose_together")
    if not now.referee.has_together:
        refuse("choose_together() is called, but not by name; call it so in the file's own folder")
    if not callable(moves):
        refuse(
            f"choose_together() is given {quote(moves)}; give it a function that lists a seat's "
            "moves, as in choose_together(lambda seat: self.hands[seat])"
        )
    offers = [listed(moves(seat), "choose_together") for seat in range(now.seats)]
    now.is_together = True
    picks: list[Any] = [None] * now.seats
    progress = now.progress = Progress("choose_together", offers, [])
    try:
        for seat, offered in enumerate(offers):
            if offered:
                own = {name: _for_seat(rate, seat) for name, rate in strategies.items()}
                pick = now.referee.choose(offered, seat, own)
                progress.made.append(pick)
                picks[seat] = offered[pick]
    finally:
        now.progress = None
    return picks


def _for_seat(rate: Any, seat: int) -> Any:
    """Unlike a `partial`, a method shows its function's line."""
    return MethodType(rate, seat) if callable(rate) else rate


def pass_turn(only_move: Sequence[str]) -> None:
    now.idle_calls += 1
    now.referee.choose(only_move, now.seat, {})


def tally(name: object, amount: object, seat: object, at: Any, item: object) -> None:
    admit("tally")
    if not isinstance(name, str) or not name:
        refuse(f'tally() is given the name {quote(name)}; give a text, as in tally("captures")')
    if (count := whole(amount)) is None:
        refuse(f"tally() is given the amount {quote(amount)}; give a whole number")
    owner = now.seat if seat is None else seat_named(seat, "tally(seat={})")
    place: Any = at
    if isinstance(at, (tuple, list)) and len(at) == 2:
        place = None if None in (pair := tuple(map(whole, at))) else pair
    elif at is not None and not isinstance(at, str):
        place = whole(at)
    if place is None and at is not None:
        refuse(
            f"tally(at={quote(at)}) names no place; "
            "give a whole number, a name or a pair of whole numbers"
        )
    if now.tallies is not None:
        text = None if item is None else text_of_item(item)
        now.tallies.append((owner, name, count, place, text))
