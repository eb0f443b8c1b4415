"""A worker: it answers the host's requests, each by the method of the same name.

A request is `{"do": NAME, ARGUMENT: VALUE, ...}`, and its last reply `{"done": RESULT}` or
`{"fault": ...}`. Before that may come:

- `{"events": [...]}`: the rows of games, and in a replay their steps, turns and printed lines;
- `{"waiting": ...}`: a live game has come to a roll or a choice. The host may make requests of it
  and look ahead, and then sends `answer`;
- `{"want": NAME}`: a bot reads a part of its view, which the host sends with `answer`.
"""

from __future__ import annotations

import gc
import json
import sys
from collections import defaultdict
from collections.abc import Mapping
from contextlib import nullcontext
from itertools import count, islice, repeat
from typing import TYPE_CHECKING, Any

from ludometer import rules
from ludometer._runtime import trial
from ludometer._runtime.audit import Audit, Budget
from ludometer._runtime.bots import Strategy
from ludometer._runtime.chance import standing_in_for_random
from ludometer._runtime.channel import Channel
from ludometer._runtime.faults import explain, fault, place_of_error, place_of_frame
from ludometer._runtime.generators import guarding_generators
from ludometer._runtime.live import LiveMatch
from ludometer._runtime.match import Match
from ludometer._runtime.options import is_refusal
from ludometer._runtime.printing import printer
from ludometer._runtime.start import Start
from ludometer._runtime.state import Tally
from ludometer._runtime.suspects import suspect_line
from ludometer._runtime.title import Title
from ludometer._runtime.transcript import Transcript
from ludometer._runtime.views import BotView, FileBot
from ludometer._runtime.watchdog import CrashLog, Watchdog

if TYPE_CHECKING:
    from ludometer._runtime.lookahead import Lookahead

Json = dict[str, Any]


class _TallyInterner:
    """Numbers the distinct calls of `tally`, since numbers are several times quicker to send."""

    def __init__(self) -> None:
        self.numbers: dict[Tally, int] = defaultdict(count().__next__)

    def __call__(self, calls: list[Tally]) -> tuple[list[Tally], list[int]]:
        """The calls that are new, in the order of their numbers; and the number of each call."""
        known = len(self.numbers)
        numbers = list(map(self.numbers.__getitem__, calls))
        new = len(self.numbers) - known
        return list(islice(reversed(self.numbers), new))[::-1] if new else [], numbers


class Worker:
    def __init__(self, seconds: float, mebibytes: int) -> None:
        self.log = CrashLog()
        self.channel = Channel()
        self.watchdog = Watchdog(self.channel, self.log, seconds, mebibytes)
        self.titles: dict[int, Title] = {}
        self.audits: dict[int, Audit] = {}
        self.budget = Budget()
        self.starts: dict[int, Start] = {}
        self.bots: dict[int, FileBot] = {}
        self.match: LiveMatch
        self.lookahead: Lookahead
        # The steps of the game that a user's bot is in.
        self.history: list[Json] = []

    def serve(self) -> Any:
        """Answers requests, until the host sends an `answer` of its own."""
        while (request := self.channel.receive())["do"] != "answer":
            name = request.pop("do")
            self.log.game[0] = 0
            try:
                kind, reply = "done", getattr(self, name)(**request)
            except BaseException as error:
                kind, reply = "fault", self._fault(error, is_loading=name == "load")
            self.channel.flush()
            self.channel.send(kind, reply)
        return request["value"]

    def _fault(self, error: BaseException, is_loading: bool) -> Json:
        place = place_of_error(error) or place_of_frame(sys._getframe())
        if isinstance(error, MemoryError):
            return fault(self.watchdog.out_of_memory(), place, "fatal")
        return fault(explain(error), place, "refusal" if is_refusal(error, is_loading) else "error")

    def _start(self, title: int, prefix: list[int]) -> Start:
        self.titles[title].script.enter()
        if title not in self.starts or self.starts[title].prefix != prefix:
            self.starts[title] = Start(self.titles[title], prefix)
        return self.starts[title]

    # Loading

    def load(self, id: int, script: Mapping[str, str], options: Json) -> Json:
        title = self.titles[id] = Title(rules.Game, script, options)
        self.audits[id] = Audit(title, self.budget)
        if title.strategies.is_partial:
            trial.note_strategies(Title(rules.Game, script, options), title.strategies)
        return title.describe()

    def load_bot(self, id: int, script: Mapping[str, str]) -> Json:
        bot = self.bots[id] = FileBot(script)
        return {**bot.script.describe(), "line": suspect_line(bot.script) or bot.place[1]}

    def unload(self, id: int) -> None:
        for loaded in (self.titles, self.audits, self.starts, self.bots):
            loaded.pop(id, None)

    def trial(self, title: int) -> Json:
        self.titles[title].script.enter()
        with self.watchdog.impatient():
            report = trial.first(self.titles[title])
        self.audits[title].logs = report["logs"]
        return {**report, "logs": json.dumps(report["logs"])}

    def retrial(self, title: int, logs: str) -> None:
        self.titles[title].script.enter()
        self.audits[title].logs = json.loads(logs)
        trial.again(self.titles[title], self.audits[title].logs)

    def export(self, script: Mapping[str, str], options: Json, modules: Mapping[str, str]) -> Json:
        """Describes a fresh load for the compiler, with the `modules` that this takes."""
        importer: Any = __spec__.loader
        importer.sources.update(modules)
        from ludometer._runtime.export.program import Program
        from ludometer._runtime.export.sources import noting_compiled
        from ludometer._runtime.export.unsupported import UnsupportedError

        with noting_compiled() as compiled:
            title = Title(rules.Game, script, options)
        try:
            return {"Ok": Program(title, compiled).export()}
        except (UnsupportedError, MemoryError) as error:
            return {"Err": str(error) or "it takes too much memory; keep less at its top level"}
        except Exception as error:
            return {"Err": f"the compiler has failed on it ({error!r}); please report that"}

    def scale_factor(self, title: int) -> float:
        return self._start(title, []).scale.factor

    # Playing

    def play(
        self,
        title: int,
        prefix: list[int],
        has_openings: bool,
        sides: list[Json | None],
        seed: int,
        max_turns: int,
        games: Mapping[str, int],
        watch: Json | None,
        tallies: bool,
    ) -> None:
        """Each of the `sides` plays by a strategy, or at random.

        With `tallies`, a row ends with its game's, if any. A watched game sends them as they come.
        """
        start = self._start(title, prefix)
        match = Match(start.title, seed, max_turns)
        match.prefix, match.has_openings, match.keeps_tallies = prefix, has_openings, tallies
        catalogue = start.title.strategies
        match.bots = [Strategy(catalogue, **it).decide if it else None for it in sides]
        in_play, numbers = self.log.game, range(games["start"], games["end"])
        if watch is None:
            rows, intern = self.channel.rows, _TallyInterner()
            with self.audits[title].batch(zip(repeat(match), numbers, rows), void=rows.clear):
                for number in numbers:
                    in_play[0] = number + 1
                    row = match.play(number)
                    rows.append((*row, *intern(match.tallies)) if match.tallies else row)
        else:
            transcript = Transcript(self.channel, start, match, **watch)
            for number in numbers:
                self.channel.tell("rows", [transcript.play(number)])

    def live(
        self,
        title: int,
        prefix: list[int],
        tracking: str | None,
        watch: Json,
        tallies: bool,
        is_audited: bool,
        is_hurried: bool,
    ) -> Json:
        """Plays one game, all of whose inputs are the host's, even those of the `prefix`."""
        start = self._start(title, prefix)
        match = self.match = LiveMatch(start, tracking, self._wait)
        match.keeps_tallies = tallies
        audit = self.audits[title].batch((), void=lambda: None) if is_audited else nullcontext()
        with self.watchdog.impatient(is_hurried), audit:
            Transcript(self.channel, start, match, **watch).play(0)
        return {"next": {"over": [match.ending, match.points]}, "ends_turn": True}

    def _wait(self, position: Json) -> Any:
        self.channel.flush()
        self.channel.send("waiting", position)
        return self.serve()

    def ask(self, about: str, **arguments: Any) -> Any:
        """A question for the live game."""
        return getattr(self.match, about)(**arguments)

    def choose(
        self,
        bot: int,
        seat: int,
        options: Json,
        moves: list[str],
        known_steps: int,
        steps: list[Json],
        seed: int,
        secrecy: Json | None,
        withheld: int,
    ) -> int:
        """A user's bot moves. `steps` follow those that it knows, and the last are `withheld`."""
        self.history[known_steps:] = steps
        printed: list[str] = []

        def fetch(name: str) -> Any:
            self.channel.send("want", name)
            return self.serve()

        own = self.bots[bot].for_seat(seat)
        self.bots[bot].script.enter()
        try:
            with printer.heard_by(printed.append):
                history = self.history[:-withheld] if withheld else self.history
                return own.pick(BotView(seat, options, moves, history, seed, fetch, secrecy or {}))
        finally:
            for line in printed:
                self.channel.tell("print", line)

    # Looking ahead

    def explore(self, title: int, prefix: list[int], keys: bool) -> Json:
        from ludometer._runtime.lookahead import Lookahead

        self.lookahead = Lookahead(self._start(title, prefix), keys, evaluations=False)
        return self.lookahead.start()

    def copy(self, keys: bool, evaluations: bool) -> tuple[Json, list[int]]:
        """Starts from a copy of the live game."""
        from ludometer._runtime.lookahead import Lookahead

        with printer.heard_by(None):
            self.lookahead = Lookahead(self.match.start, keys, evaluations)
            position, order = self.match.copy(keys, self.lookahead.ask)
        return self.lookahead.root(position), order

    def look(self, to: str, **arguments: Any) -> Any:
        with printer.heard_by(None):
            return getattr(self.lookahead, to)(**arguments)

    def leave(self) -> None:
        self.lookahead.positions.clear()


def serve(seconds: float, mebibytes: int) -> None:
    worker = Worker(seconds, mebibytes)
    printer.install()
    # The runtime's own objects never die, so the collector need not visit them.
    if sys.implementation.name == "cpython":
        gc.freeze()
        gc.set_threshold(5_000)
    version = ".".join(map(str, sys.version_info[:3]))
    name = {"cpython": "CPython", "pypy": "PyPy"}.get(sys.implementation.name)
    worker.channel.send("done", {"name": name or sys.implementation.name, "version": version})
    with standing_in_for_random(), guarding_generators():
        worker.serve()
