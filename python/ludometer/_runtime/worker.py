"""A worker: it answers the host's requests, each with the method of the same name.

A request is `{"do": NAME, ARGUMENT: VALUE, ...}`, and its last reply `{"done": RESULT}` or
`{"fault": ...}`. Before that may come:

- `{"events": [...]}`: the rows of games, and in a replay their steps, turns and printed lines;
- `{"decide": ...}`: the host looks ahead with further requests, and then sends `answer`;
- `{"want": NAME}`: a bot reads a part of its view, which the host sends with `answer`.
"""

from __future__ import annotations

import gc
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import count, islice, repeat
from typing import TYPE_CHECKING, Any

from ludometer import rules
from ludometer._runtime import pie, seating, streams, trial
from ludometer._runtime.audit import Allowance, Audit
from ludometer._runtime.chance import standing_in_for_random
from ludometer._runtime.channel import Channel
from ludometer._runtime.evaluation import at_the_end
from ludometer._runtime.faults import explain, fault, place_of_error
from ludometer._runtime.generators import guarding_generators
from ludometer._runtime.match import Match, Step, Watcher
from ludometer._runtime.notation import notations, picture_of
from ludometer._runtime.opening import is_ending
from ludometer._runtime.options import is_refusal
from ludometer._runtime.printing import printer
from ludometer._runtime.seating import Start
from ludometer._runtime.sides import UNFINISHED
from ludometer._runtime.state import Decide, Strategies, Tally, aside, now
from ludometer._runtime.suspects import suspect_line
from ludometer._runtime.title import Title
from ludometer._runtime.views import BotView, FileBot
from ludometer._runtime.watchdog import CrashLog, Watchdog

if TYPE_CHECKING:
    from ludometer._runtime.lookahead import Lookahead
    from ludometer._runtime.tracking import Tracker

Json = dict[str, Any]

# The requests that may come in the midst of a game.
LOOKING_AHEAD = {"step", "moves", "playout"}


class _Transcript(Watcher):
    def __init__(
        self, channel: Channel, start: Start, match: Match, detail: str, notation: bool
    ) -> None:
        self.channel, self.start, self.match, self.detail = channel, start, match, detail
        self.wants_moves = self.wants_items = notation

    def begin(self) -> None:
        self.wants_points = self.match.keeps_tallies

    def tell_tallies(self) -> None:
        for tally in self.match.tallies:
            self.channel.tell("tally", tally)
        self.match.tallies.clear()
        if self.wants_points and self.match.ending != UNFINISHED and self.match.points:
            self.channel.tell("points", self.match.points)
            self.wants_points = False

    def step(self, step: Step) -> None:
        printer.end_line()
        self.tell_tallies()
        if step.is_shuffle:
            self.channel.tell("shuffle", (step.seat, step.pick + 1, step.text or ""))
        elif step.is_roll:
            self.channel.tell("roll", (step.seat, step.pick + 1, step.text))
        else:
            self.channel.tell("move", (step.seat, step.text or "", step.among))

    def turn(self, game: Any) -> None:
        printer.end_line()
        self.tell_tallies()
        if self.detail == "pictures":
            self.channel.tell("picture", pie.captioned(picture_of(game), now.swapped))
        elif self.detail in ("standings", "figures") and self.start.title.has_evaluation:
            ask, is_over = self.start.scale.evaluations, self.match.ending != UNFINISHED
            self.channel.tell("standing", at_the_end(ask, game) if is_over else ask(game))
        else:
            self.channel.tell("turn", ())


class _Abridger:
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
        self.allowance = Allowance()
        self.starts: dict[int, Start] = {}
        self.bots: dict[int, FileBot] = {}
        self.lookahead: Lookahead
        # The steps of a built-in title's game, for a user's bot.
        self.history: list[Json] = []

    def serve(self) -> Any:
        """Answers requests, until the host sends an `answer` of its own."""
        while (request := self.channel.receive())["do"] != "answer":
            name = request.pop("do")
            if name not in LOOKING_AHEAD:
                self.log.game[0] = 0
            try:
                kind, reply = "done", getattr(self, name)(**request)
            except BaseException as error:
                kind, reply = "fault", self._fault(error, is_loading=name == "load")
            self.channel.flush()
            self.channel.send(kind, reply)
        return request["value"]

    def _fault(self, error: BaseException, is_loading: bool) -> Json:
        place = place_of_error(error)
        if isinstance(error, MemoryError):
            return fault(self.watchdog.out_of_memory(), place, "fatal")
        return fault(explain(error), place, "refusal" if is_refusal(error, is_loading) else "error")

    def _start(self, title: int, after: str | None) -> Start:
        self.titles[title].script.enter()
        if title not in self.starts or self.starts[title].after != after:
            self.starts[title] = Start(self.titles[title], after)
        return self.starts[title]

    # Loading

    def load(self, id: int, script: Mapping[str, str], options: Json) -> Json:
        title = self.titles[id] = Title(rules.Game, script, options)
        self.audits[id] = Audit(title, self.allowance)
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
        return report

    def retrial(self, title: int, logs: list[Any]) -> None:
        self.titles[title].script.enter()
        trial.again(self.titles[title], logs)
        self.audits[title].logs = logs

    def start(self, title: int, after: str | None, is_hurried: bool) -> Json:
        start = self._start(title, after)
        with self.watchdog.impatient(is_hurried):
            opening = start.opening
        return {
            "played": [step.text for step in opening.steps],
            "turns": opening.turns,
            "is_over": is_ending(opening.next),
            "movers": opening.order(),
            "moves": opening.moves,
            "is_pie_answered": start.title.pie[0] and not opening.is_pie_open,
        }

    def picture(self, title: int, after: str | None) -> str:
        opening = self._start(title, after).opening
        return pie.captioned(picture_of(opening.game), opening.swapped)

    # Playing

    def play(
        self,
        title: int,
        after: str | None,
        has_openings: bool,
        bots: list[Json],
        seed: int,
        max_turns: int,
        games: Mapping[str, int],
        watch: Json | None,
        tallies: bool,
    ) -> None:
        """With `tallies`, a row ends in any of its game; a watched one tells them as they come."""
        start = self._start(title, after)
        match = Match(start.title, seed, max_turns)
        match.has_openings, match.keeps_tallies = has_openings, tallies
        # A table's keys are those of copies of copies, whose form may differ from the game's own.
        has_table = any(bot.get("keys") and not bot["evaluations"] for bot in bots)
        tracker = cache(partial(start.tracker, match, copies_each_turn=not has_table))

        def hosted(seat: int) -> Decide:
            return self._hosted(tracker(), bots[seat]["keys"], bots[seat]["evaluations"])

        seating.seat(start, match, bots, self.bots.__getitem__, hosted)
        in_play, numbers = self.log.game, range(games["start"], games["end"])
        if watch is None:
            rows, abridge = self.channel.rows, _Abridger()
            can_replay = all(bot["kind"] not in ("hosted", "file") for bot in bots)
            played = zip(repeat(match), numbers, rows) if can_replay else ()
            with self.audits[title].batch(played, void=rows.clear):
                for number in numbers:
                    in_play[0] = number + 1
                    row = match.play(number)
                    rows.append((*row, *abridge(match.tallies)) if match.tallies else row)
        else:
            transcript = _Transcript(self.channel, start, match, **watch)
            match.watchers.append(transcript)
            for number in numbers:
                in_play[0] = number + 1
                with printer.heard_by(self._print):
                    row = match.play(number)
                transcript.tell_tallies()
                self.channel.tell("rows", [row])

    def _print(self, line: str) -> None:
        # At once, since a crash may come next.
        self.channel.tell("print", line)
        self.channel.flush()

    def _hosted(self, tracker: Tracker, keys: bool, evaluations: bool) -> Decide:
        from ludometer._runtime.lookahead import Lookahead

        def ask_host(legal: list[str], progress: Json) -> tuple[int, int]:
            lookahead = self.lookahead = Lookahead(tracker.explorer, keys, evaluations)
            root = lookahead.root(tracker.position(keys, lookahead.ask))
            words = lookahead.moves(0)
            if sorted(words) != sorted(legal):
                raise tracker.explorer.copy_differs()
            self.channel.flush()
            self.channel.send("decide", {**progress, "position": root})
            pick, stream = self.serve()
            return legal.index(words[pick]), stream

        def decide(moves: Sequence[Any], seat: int, strategies: Strategies) -> int:
            with printer.heard_by(None):
                stream = streams.state_of(streams.PICKS, seat)
                progress = {"game": now.number, "turns": now.turns, "stream": stream}
                pick, stream = aside(ask_host, notations(moves), progress)
            now.picks[seat] = stream
            return pick

        return decide

    def choose(
        self,
        bot: int,
        seat: int,
        options: Json,
        moves: list[str],
        known_steps: int,
        steps: list[Json],
        seed: int,
    ) -> int:
        """A user's bot moves in a built-in title. `steps` follow those that it knows."""
        self.history[known_steps:] = steps
        printed: list[str] = []

        def fetch(name: str) -> Any:
            self.channel.send("want", name)
            return self.serve()

        own = self.bots[bot].for_seat(seat)
        self.bots[bot].script.enter()
        try:
            with printer.heard_by(printed.append):
                view = BotView(seat, options, moves, self.history, seed, fetch)
                return own.pick(view)
        finally:
            for line in printed:
                self.channel.tell("print", line)

    # Looking ahead

    def explore(self, title: int, after: str | None, keys: bool) -> Json:
        from ludometer._runtime.lookahead import Lookahead

        self.lookahead = Lookahead(self._start(title, after).explorer, keys, evaluations=False)
        return self.lookahead.start()

    def step(self, parent: int, pick: int, child: int, release: list[int]) -> Json:
        return self.lookahead.step(parent, pick, child, release)

    def moves(self, position: int) -> list[str]:
        return self.lookahead.moves(position)

    def playout(self, position: int, seed: int, turns: int) -> Json:
        return self.lookahead.playout(position, seed, turns)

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
