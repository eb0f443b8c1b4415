"""The calls that end a game. Each gives what its caller raises, since unwinding a frame is slow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isfinite
from typing import Any

from ludometer._runtime.calls import LAST_PASS, admit, pass_turn, refuse, seat_named, seats_text
from ludometer._runtime.faults import quote
from ludometer._runtime.sides import DRAW, LOSS, WIN, Points
from ludometer._runtime.state import now

# Points are stored as floats, which hold every int up to here.
LARGEST_EXACT = 2**53

_are_ints = frozenset([int]).issuperset


def _end(ending: int, points: Points = None) -> BaseException:
    if now.plays_itself and not now.calls:
        pass_turn(LAST_PASS)
    return now.referee.end(ending, points)


def win(seats: Sequence[object]) -> BaseException:
    if not now.quick_calls:
        admit("win")
    sides, winners = now.referee.sides, 0
    for seat in seats:
        if type(seat) is int and 0 <= seat < now.seats:
            winners |= sides.of[seat]
        elif isinstance(seat, (list, tuple, set, range)):
            refuse(f"win() is given {quote(seat)}; give the seats one by one, as in win(*seats)")
        else:
            winners |= sides.of[seat_named(seat, "win({})")]
    if not (winners or sides.is_single):
        refuse(f"win() names no winner, and the game has several sides; {seats_text()}")
    return _end(WIN | (winners or sides.of[0]))


def lose() -> BaseException:
    admit("lose")
    if not now.referee.sides.is_single:
        refuse(
            "lose() is for a game with a single side; name the winners with win(), or write "
            "`teams = [range(players)]` at the top level if all play together"
        )
    return _end(LOSS)


def tie() -> BaseException:
    admit("tie")
    return _end(now.referee.sides.draw)


def finish(scores: Any) -> BaseException:
    if not now.quick_calls:
        admit("finish")
    given = scores if type(scores) is list else _in_order(scores)
    if len(given) != now.seats:
        refuse(
            f"finish() is given {quote(given or scores)}; "
            f"give a list with a score for each seat, {now.seats} in all"
        )
    if _are_ints(map(type, given)) and max(map(abs, given)) <= LARGEST_EXACT:
        return _end(_ending_by(given), given[:])
    numbers = given if _are_finite(given) else _first_entries(given)
    # Adding 0 takes the sign from -0.0.
    return _end(_ending_by(given), [float(number) + 0 for number in numbers])


def _in_order(scores: Any) -> list[Any]:
    is_ordered = hasattr(scores, "__iter__") and not isinstance(scores, (Mapping, set, frozenset))
    return list(scores) if is_ordered else []


def _ending_by(scores: list[Any]) -> int:
    sides = now.referee.sides.of
    try:
        best = max(scores)
        if scores.count(best) == 1:
            return WIN | sides[scores.index(best)]
    except (TypeError, ValueError):
        refuse(f"finish() cannot rank {quote(scores)}; give each seat's tuple entries of one kind")
    leaders = {side for side, score in zip(sides, scores) if score == best}
    return (WIN if len(leaders) == 1 else DRAW) | sum(leaders)


def _are_finite(values: Sequence[Any]) -> bool:
    try:
        return all(map(isfinite, values))
    except (TypeError, ValueError, OverflowError):
        return False


def _first_entries(scores: Sequence[Any]) -> list[Any]:
    for score in scores:
        is_tuple = isinstance(score, tuple) and len(score) > 0
        if not _are_finite(score[:1] if is_tuple else [score]) or _has_nan(score):
            refuse(
                f"finish() is given the score {quote(score)}; give a finite number, or a tuple "
                "that starts with one and whose later entries break ties"
            )
    if not all(isinstance(score, tuple) for score in scores):
        refuse(
            f"finish() is given both numbers and tuples, in {quote(scores)}; "
            "give every seat a number, or every seat a tuple"
        )
    return [score[0] for score in scores]


def _has_nan(value: Any) -> bool:
    if isinstance(value, (tuple, list)):
        return any(map(_has_nan, value))
    return bool(value != value)
