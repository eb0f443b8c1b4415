"""The calls of `ludometer.rules`, and what the referee calls. CPython words every refusal."""

from __future__ import annotations

from typing import Any

from ludometer import rules
from ludometer._runtime import chance
from ludometer._runtime.prelude import native
from ludometer._runtime.prelude.iteration import to_list, to_sequence
from ludometer._runtime.prelude.marks import GAME, GOES_ROUND, SEATS, outlined, replaces

# As the referee numbers them.
ROLL, DEAL, CHOOSE, CHOOSE_TOGETHER = range(4)
WIN, LOSE, TIE, FINISH = range(4)


def _whole(value: Any) -> Any:
    return value if native.is_int(value) else _whole_of_other(value)


@outlined
def _whole_of_other(value: Any) -> Any:
    return native.index(int(value) if native.is_float(value) and value % 1 == 0 else value)


def _seat(value: Any) -> Any:
    seat = _whole(value)
    return seat if 0 <= seat < SEATS else native.give_up()


@replaces(rules.Game)
class Game:
    def first_seat(self) -> int:
        return 0

    def next_seat(self, seat: int) -> Any:
        return (seat + 1) % SEATS


@replaces(rules.roll)
def _roll(sides: Any) -> Any:
    return native.int_add(native.ask(ROLL, _whole(sides), None, None), 1)


@replaces(rules.take_at_random)
def _take_at_random(bag: Any) -> Any:
    place = native.ask(ROLL, native.length(native.list(bag)), None, None)
    return native.pop_at(bag._changing(), place)


def _draw(kind: Any, pool: Any, count: Any) -> Any:
    drawn = native.new_list()
    while len(drawn) < count:
        drawn.append(native.pop_at(pool, native.ask(kind, len(pool), None, None)))
    return drawn


@replaces(rules.shuffle)
@outlined
def _shuffle(*lists: Any) -> None:
    pool = native.new_list()
    for each in lists:
        if sum(native.same(each, other) for other in lists) > 1:
            native.give_up()
        native.extend(pool, native.list(each))
    if not (native.is_tuned() and native.deal(pool)):
        pool = _draw(DEAL, pool, len(pool))
    start = 0
    for each in lists:
        for place in range(len(each)):
            each[place] = pool[start + place]
        start += len(each)


replaces(chance.shuffle)(lambda x: rules.shuffle(x))
replaces(chance.randint)(lambda a, b: chance.choice(range(_whole(a), _whole(b) + 1)))


@replaces(chance.choice)
def _choice(seq: Any) -> Any:
    items = native.give_up() if native.is_table(seq) else seq
    return items[native.ask(ROLL, len(items), None, None)]


@replaces(chance.randrange)
def _randrange(start: Any, stop: Any = None, step: Any = 1) -> Any:
    low, high = (0, start) if stop is None else (start, stop)
    return chance.choice(range(_whole(low), _whole(high), _whole(step)))


@replaces(chance.sample)
def _sample(population: Any, k: Any) -> Any:
    pool, count = to_list(population), _whole(k)
    return _draw(ROLL, pool, count if 0 <= count <= len(pool) else native.give_up())


def _offer(strategies: Any, seat: Any) -> None:
    """Only the strategies that are seated are ever made."""
    if len(native.strategy_names()):
        rates = native.new_list(seat)
        for name in native.strategy_names():
            native.append(rates, native.keyword(strategies, name))
        native.offer_strategies(rates)


@replaces(rules.choose)
def _choose(moves: Any, *, by: Any = None, **strategies: Any) -> Any:
    listed = to_sequence(moves)
    _offer(strategies, None)
    return listed[
        native.ask(CHOOSE, native.length(listed), None if by is None else _seat(by), listed)
    ]


@replaces(rules.choose_together)
def _choose_together(moves: Any, **strategies: Any) -> Any:
    offers = [to_list(moves(seat)) for seat in range(SEATS)]
    picks = native.new_list()
    for seat, listed in enumerate(offers if any(offers) else native.give_up()):
        index = 0
        if listed:
            _offer(strategies, seat)
            index = native.ask(CHOOSE_TOGETHER, len(listed), seat, listed)
        if index < 0:
            native.rarely()
            return _pick_afresh(moves, ~index, listed if ~index == seat else None)
        picks.append(listed[index] if listed else None)
    return picks


def _pick_afresh(moves: Any, guesser: Any, own: Any) -> Any:
    """A guess knows no pick, and no rival's moves. Its seat picks first, among its `own`."""
    offers = [own if own and seat == guesser else to_list(moves(seat)) for seat in range(SEATS)]
    picks: Any = [None for _ in range(SEATS)]
    for step in range(SEATS):
        seat = (guesser + step) % SEATS
        if listed := offers[seat]:
            index = native.ask(CHOOSE_TOGETHER, len(listed), seat, listed)
            if index < 0:
                return _pick_afresh(moves, ~index, listed if ~index == seat else None)
            picks[seat] = listed[index]
    return picks


@replaces(rules.win)
def _win(*seats: Any) -> None:
    winners = 0
    for seat in seats:
        winners |= 1 << _seat(seat)
    native.end_game(WIN, winners)


replaces(rules.lose)(lambda: native.end_game(LOSE, 0))
replaces(rules.tie)(lambda: native.end_game(TIE, 0))


@replaces(rules.finish)
def _finish(scores: Any) -> None:
    _rank(native.give_up() if native.is_table(scores) else to_list(scores))


@outlined
def _rank(scores: Any) -> None:
    best, leaders = max(scores), 0
    for seat, score in enumerate(scores if len(scores) == SEATS else native.give_up()):
        native.note_number(score[0] if native.is_tuple(score) else score)
        leaders |= (score == best) << seat
    native.end_game(FINISH, leaders)


@replaces(rules.tally)
def _tally(name: Any, amount: Any = 1, seat: Any = None, at: Any = None, item: Any = None) -> None:
    count, owner = _whole(amount), None if seat is None else _seat(seat)
    if not native.is_text(name) or native.same(name, ""):
        native.give_up()
    place = native.real(at)
    if not (
        place is None or native.is_int(place) or native.is_text(place) or native.is_pair(place)
    ):
        native.rarely()
        place = _place(place)
    if native.is_tallying():
        label = native.label_of(name, place, None if item is None else str(item))
        native.note_tally(label, count, owner)


@outlined
def _place(at: Any) -> Any:
    if isinstance(at, str):
        member: Any = at
        return member.value
    if native.is_sequence(at) and len(at) == 2:
        pair = native.real((_whole(at[0]), _whole(at[1])))
        return pair if native.is_pair(pair) else native.give_up()
    return _whole(at)


def new_game() -> Any:
    return GAME()


def first_seat(game: Any) -> Any:
    return _seat(native.instance(game, GAME).first_seat())


def next_seat(game: Any, seat: Any) -> Any:
    return _seat(native.instance(game, GAME).next_seat(native.int(seat)))


def turn(game: Any, seat: Any) -> Any:
    """It gives the next seat too, if no code of the file's has a say in that."""
    native.instance(game, GAME).turn(native.int(seat))
    return Game.next_seat(game, seat) if GOES_ROUND and native.is_tuned() else None


def evaluate(game: Any) -> None:
    for seat in range(SEATS):
        native.note_number(native.instance(game, GAME).evaluate(seat))


def determinize(game: Any, seat: Any) -> None:
    native.instance(game, GAME).determinize(native.int(seat))


def best_moves(strategy: Any, moves: Any, rates: Any) -> Any:
    """The indices of the moves that rate highest, or None if the choice does not name it."""
    rate, seat = rates[strategy + 1], rates[0]
    if rate is None:
        return None
    if seat is None:
        ratings = [native.call_with_settings(strategy, rate, move) for move in moves]
    else:
        ratings = [native.call_with_settings(strategy, rate, seat, move) for move in moves]
    best = max(ratings)
    return [index for index, rating in enumerate(ratings) if rating == best]
