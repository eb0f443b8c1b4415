"""The calls that end a game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isfinite
from typing import Any, NoReturn

from ludometer._runtime.calls import LAST_PASS, admit, pass_turn, refuse, seat_named, seats_text
from ludometer._runtime.faults import quote
from ludometer._runtime.limits import MAX_TALLY
from ludometer._runtime.sides import DRAW, LOSS, WIN, Points
from ludometer._runtime.state import now

NO_NUMBER = (TypeError, ValueError, OverflowError)


def _end(ending: int, points: Points = None) -> NoReturn:
    now.is_pie_open = False
    if now.plays_itself and not now.calls:
        pass_turn(LAST_PASS)
    if points is not None and now.tallies is not None:
        scores = [
            (seat, "score", int(own), None, None)
            for seat, own in enumerate(points)
            if own.is_integer() and -MAX_TALLY <= own <= MAX_TALLY
        ]
        if len(scores) == len(points):
            now.tallies += scores
    now.referee.end(ending, points)


def win(seats: Sequence[object]) -> NoReturn:
    admit("win")
    sides, winners = now.referee.sides, 0
    for seat in seats:
        if type(seat) is int and 0 <= seat < now.seats:
            winners |= sides.of[seat ^ now.swapped]
        elif isinstance(seat, (list, tuple, set, range)):
            refuse(f"win() is given {quote(seat)}; give the seats one by one, as in win(*seats)")
        else:
            winners |= sides.of[seat_named(seat, "win({})")]
    if not (winners or sides.is_single):
        refuse(f"win() names no winner, and the game has several sides; {seats_text()}")
    _end(WIN | (winners or sides.of[0]))


def lose() -> NoReturn:
    admit("lose")
    if not now.referee.sides.is_single:
        refuse(
            "lose() is for a game with a single side; name the winners with win(), or write "
            "`teams = [range(players)]` at the top level if all play together"
        )
    _end(LOSS)


def tie() -> NoReturn:
    admit("tie")
    _end(now.referee.sides.draw)


def finish(scores: Any) -> NoReturn:
    admit("finish")
    is_ordered = type(scores) is list or (
        hasattr(scores, "__iter__") and not isinstance(scores, (Mapping, set, frozenset))
    )
    given = list(scores) if is_ordered else []
    if len(given) != now.seats:
        refuse(
            f"finish() is given {quote(given or scores)}; "
            f"give a list with a score for each seat, {now.seats} in all"
        )
    if now.swapped:
        given.reverse()
    points = list(map(float, given if _are_finite(given) else _first_entries(given)))
    try:
        best = max(given)
        leaders = {side for side, score in zip(now.referee.sides.of, given) if score == best}
    except (TypeError, ValueError):
        leaders = set()
    if not leaders:
        refuse(f"finish() cannot rank {quote(given)}; give each seat's tuple entries of one kind")
    _end((WIN if len(leaders) == 1 else DRAW) | sum(leaders), points)


def _are_finite(values: Sequence[Any]) -> bool:
    try:
        return all(map(isfinite, values))
    except NO_NUMBER:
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
