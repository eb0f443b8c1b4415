"""Positions for look-ahead: the game at the start of a turn, and the inputs since."""

from __future__ import annotations

import ast
import sys
from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from ludometer._runtime.copying import UncopyableError, copy_game
from ludometer._runtime.evaluation import at_the_end, raw_value
from ludometer._runtime.faults import RuleError, place_of_frame, place_of_function
from ludometer._runtime.forms import Form, digest
from ludometer._runtime.frames import Frames
from ludometer._runtime.limits import MAX_UNMERGED_CALLS
from ludometer._runtime.match import Match, Row, Step, ask_first_seat
from ludometer._runtime.notation import notations
from ludometer._runtime.origin import Origin
from ludometer._runtime.replay import COPY_DIFFERS, TurnReplay
from ludometer._runtime.state import OUTSIDE, Stop, Strategies, halt, now
from ludometer._runtime.title import Title

# A constant part of keys. They decide what `expert` forgets, so to drop it would change its games.
KEY_FILLER = (False, 0)


class Position:
    __slots__ = (
        "inputs",
        "key",
        "mover",
        "next",
        "order",
        "origin",
        "starter",
        "unmerged",
        "value",
    )

    def __init__(self, origin: Origin, inputs: Sequence[int]) -> None:
        self.origin, self.inputs = origin, tuple(inputs)
        # `over`, an ending and points; or else `roll` or `choose`, a seat and a count.
        self.next: list[Any] = []
        # Whose turn it is, as the host reads that.
        self.mover: object = None
        # Who had the first turn, if the way here began with the set-up.
        self.starter: int | None = None
        self.key: str | None = None
        # How many of the last inputs the key is made of.
        self.unmerged = 0
        # What was asked of the game here.
        self.value: Any = None
        # The input for each move as the host numbers them, where the two differ.
        self.order: list[int] | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.next[0] == "over")


class Explorer:
    """Its methods play games of their own, so in the midst of one, call them `aside`."""

    def __init__(self, title: Title, prefix: Sequence[int]) -> None:
        self.title, self.prefix = title, prefix
        self.frames = Frames(title.script)
        # Whether look-ahead has passed its proof without keys, and with them.
        self.proven: set[bool] = set()
        self._start_order: tuple[str | None, list[int]] | None = None

    @cached_property
    def start(self) -> Position:
        real = _Opening(self.title, self.prefix)
        start = self.reach(_Setup(self.title).first_origin(), (), steps=deque(real.steps))
        if start.next != real.next:
            raise self.copy_differs()
        if real.moves and (words := self.moves(start)) != real.moves:
            if sorted(words) != sorted(real.moves):
                raise self.copy_differs()
            start.order = [words.index(word) for word in real.moves]
            self._start_order = self.key_of(start), start.order
        return start

    def copy_differs(self) -> RuleError:
        return RuleError(COPY_DIFFERS, place_of_function(self.title.game.turn))

    def copy(self, game: Any) -> Any:
        try:
            return copy_game(game, self.title.shared)
        except UncopyableError as error:
            script = self.title.script
            for node in ast.walk(script.tree_of(script.path)):
                is_store = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
                if is_store and getattr(node, "attr", None) == error.name:
                    error.place = error.place or (script.path, getattr(node, "lineno", None))
            error.place = error.place or self.title.place_of(self.title.game.__name__)
            raise

    def reach(
        self,
        origin: Origin,
        inputs: Sequence[int],
        wants_key: bool = False,
        ask: Callable[[Any], Any] | None = None,
        steps: deque[Step] | None = None,
        parent: Position | None = None,
    ) -> Position:
        """The position after these inputs and steps. Its `value` is what `ask` says of its game."""
        wants_key = wants_key or self._start_order is not None
        found: list[Position] = []

        def look(run: TurnReplay) -> None:
            position = Position(origin, run.inputs)
            position.next, position.mover = run.next or [], now.mover()
            is_between_turns = not run.inputs and not position.is_over
            if wants_key:
                position.key = self._origin_key(origin) if is_between_turns else self._own_key(run)
            if ask is not None and position.is_over:
                position.value = at_the_end(ask, run.game)
            elif ask is not None:
                # The turn's first lines may have moved things from the game into variables.
                position.value = ask(self.copy(origin.game) if is_between_turns else run.game)
            found.append(position)

        starter = None
        while True:
            run = TurnReplay(self.title, inputs, steps, look)
            following = run.run(origin, self.copy(origin.game))
            starter = run.starter if origin.game is None else starter
            if following is None:
                break
            origin, inputs = following, ()
        (position,) = found
        position.starter = starter
        if wants_key and position.key is None:
            self._chain_key(position, parent)
        if self._start_order is not None and position.key == self._start_order[0]:
            position.order = self._start_order[1]
        return position

    def step(
        self, position: Position, pick: int, wants_key: bool, ask: Callable[[Any], Any] | None
    ) -> tuple[Position, bool]:
        """The next position, and whether the turn has ended."""
        inputs = (*position.inputs, position.order[pick] if position.order else pick)
        child = self.reach(position.origin, inputs, wants_key, ask, parent=position)
        return child, child.origin is not position.origin or child.is_over

    def key_of(self, position: Position) -> str | None:
        if position.key is None:
            keyed = self.reach(position.origin, position.inputs, wants_key=True)
            position.key, position.unmerged = keyed.key, keyed.unmerged
        return position.key

    def moves(self, position: Position) -> list[str]:
        words: list[str] = []
        if position.next[0] == "choose":
            origin, inputs = position.origin, position.inputs
            self._replay(origin, inputs, lambda run: words.extend(notations(run.offered or ())))
        return [words[pick] for pick in position.order] if position.order else words

    def worth(self, position: Position, seat: int) -> Any:
        """What the file's `evaluate` gives there."""
        ask = partial(raw_value, seat=seat)
        return self.reach(position.origin, position.inputs, ask=ask).value

    def playout(self, position: Position, match: Match) -> Row:
        origin, match.prefix = position.origin, position.inputs
        game = self.copy(origin.game)
        return match.play(0, game, origin.seat, origin.has_moved, origin.plays_itself)

    def _replay(
        self, origin: Origin, inputs: Sequence[int], look: Callable[[TurnReplay], None]
    ) -> Origin | None:
        return TurnReplay(self.title, inputs, None, look).run(origin, self.copy(origin.game))

    def _origin_key(self, origin: Origin) -> str:
        if origin.key is None:
            state = origin.game, origin.seat, origin.has_moved, KEY_FILLER
            origin.key = Form(
                ("idle" if origin.plays_itself else "origin", state), self.title.shared
            ).digest()
        return origin.key

    def _own_key(self, run: TurnReplay) -> str | None:
        """A key that does not depend on how the turn came here, if one can be had soundly."""
        following = tuple(run.next or ())
        is_over = following[0] == "over"
        progress = [] if is_over else self.frames.read(sys._getframe(), TurnReplay.run.__code__)
        if progress is None:
            return None
        # `choose` only reads its list, so it does not matter who else holds it.
        offered = tuple(run.offered or ()) if following[0] == "choose" else run.offered
        is_idle = now.plays_itself and now.idle_calls > now.calls
        if not is_over and (is_idle or now.is_together or now.progress):
            progress.append((is_idle, now.is_together, now.progress and tuple(now.progress)))
        seat = None if is_over else (now.seat, *KEY_FILLER)
        try:
            form = Form((following, run.game, seat, offered, tuple(progress)), self.title.shared)
        except UncopyableError:
            return digest(following) if is_over else None
        return None if not is_over and (form.has_sets or form.has_closures) else form.digest()

    def _chain_key(self, position: Position, parent: Position | None) -> None:
        """Builds on the nearest earlier key, so that the children of merged positions merge too."""
        origin, inputs = position.origin, position.inputs
        known, key, unmerged = len(inputs) - 1, None, 0
        if parent is not None and parent.origin is origin:
            key, unmerged = parent.key, parent.unmerged
        while key is None:
            key = self._unchained_key(origin, inputs[:known])
            known, unmerged = known - (key is None), 0
        for pick in inputs[known:]:
            key = digest((key, pick))
        position.key, position.unmerged = key, unmerged + len(inputs) - known
        if position.unmerged > MAX_UNMERGED_CALLS:
            self._refuse_endless_turn(position)

    def _unchained_key(self, origin: Origin, inputs: Sequence[int]) -> str | None:
        if not inputs:
            return self._origin_key(origin)
        keys: list[str | None] = []
        if self._replay(origin, inputs, lambda run: keys.append(self._own_key(run))) is not None:
            raise self.copy_differs()
        return keys[0]

    def _refuse_endless_turn(self, position: Position) -> None:
        def refuse(run: TurnReplay) -> None:
            raise RuleError(
                f"a turn can go on for over {MAX_UNMERGED_CALLS:,} rolls and choices, whose "
                "positions cannot be compared; give each call a statement of its own, as in "
                "`face = roll(6)`, outside any `for` or `with`, and keep no sets",
                place_of_frame(sys._getframe()),
            )

        self._replay(position.origin, position.inputs, refuse)


class _Opening(Match):
    """Makes these `choices` in the game itself, and stops at the next call."""

    def __init__(self, title: Title, choices: Sequence[int]) -> None:
        super().__init__(title, seed=0, max_turns=sys.maxsize)
        self.choices = choices
        self.steps: list[Step] = []
        self.moves: list[str] = []
        self.next: list[Any] = []
        # No opening is ever noted, so every call comes to this referee.
        self.has_openings = True
        self.play(0)
        self.next = self.next or ["over", self.ending, self.points]

    def roll(self, sides: int, bag: Sequence[Any] | None) -> int:
        self.next = ["roll", now.seat, sides]
        halt(Stop())

    def choose(self, moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
        legal: list[str] = self._guarded(notations, moves)
        if len(self.steps) == len(self.choices):
            self.next, self.moves = ["choose", seat, len(legal)], legal
            halt(Stop())
        now.calls += 1
        pick = self.choices[len(self.steps)]
        self.steps.append(Step(seat, False, pick, len(legal), legal[pick]))
        return pick


class _Setup(TurnReplay):
    def __init__(self, title: Title) -> None:
        super().__init__(title, (), None, None)

    def first_origin(self) -> Origin:
        """A game that is set up, unless that takes a call."""
        title = self.title
        self.origin = Origin(None, 0)
        now.begin(self, title.seats, 0, plays_itself=True)
        try:
            game = title.game()
            seat = ask_first_seat(title, game)
        except BaseException:
            if self.next is None:
                raise
        finally:
            now.barred, now.halt = OUTSIDE, None
        return Origin(game, seat) if self.next is None else self.origin
