"""A loaded rule file."""

from __future__ import annotations

import ast
import random
import re
from collections.abc import Mapping
from typing import Any

from ludometer._runtime.anatomy import Shared, shared_objects
from ludometer._runtime.calls import whole
from ludometer._runtime.chance import RANDOM_FUNCTIONS
from ludometer._runtime.faults import (
    Place,
    RuleError,
    fault,
    listing,
    place_of_function,
    quote,
)
from ludometer._runtime.limits import MAX_SEATS
from ludometer._runtime.options import Declarations, collecting, plain
from ludometer._runtime.scripts import Script
from ludometer._runtime.secrecy import sign_of_secrets
from ludometer._runtime.sides import Sides
from ludometer._runtime.strategies import Catalogue

# The flags of code that is a generator or a coroutine.
SUSPENDS = 0x20 | 0x80 | 0x200
TAKES_ANY_ARGUMENTS = 0x04
PARAMETERS = {
    "__init__": "self",
    "turn": "self, seat",
    "first_seat": "self",
    "next_seat": "self, seat",
    "determinize": "self, seat",
    "evaluate": "self, seat",
}

# What people call the number of seats.
SEATS = re.compile(r"(?i)(n|num|number_of)?_?(players|seats)|(player|seat)_?count")
# The options of every title, which the host sees to unless the file has its own.
AMENDMENTS = {"draw_after", "pie"}


def _lists_seats(teams: Any, seats: int) -> bool:
    try:
        return sorted(seat for team in teams for seat in team) == list(range(seats))
    except TypeError:
        return False


class Title:
    def __init__(self, base: Any, sent: Mapping[str, str], given: Mapping[str, Any]) -> None:
        self.base, self.given = base, given
        self.script = Script(sent)
        declarations = Declarations(given, self.script.tree_of)
        generator = random.getstate()
        with collecting(declarations):
            self.script.run()
        self.loads_with_random = random.getstate() != generator
        self.declared, self.options = declarations.declared, declarations.values
        for name in given.keys() - self.options.keys() - AMENDMENTS:
            known = f"its options are {listing(list(self.options))}"
            remedy = known if self.options else "declare one with option()"
            raise RuleError(f"the file has no option `{name}`; {remedy}", (self.script.path, None))

        self.names = vars(self.script.module)
        self.game = self._find_game()
        self._check_methods()
        self._refuse_misplaced_methods()
        self.seats = self._count_seats()
        teams = self._read_teams()
        self.sides = Sides(teams or [[seat] for seat in range(self.seats)])
        self.has_first_seat = self.game.first_seat is not base.first_seat
        self.bar_to_pie = "teams" if teams else "first_seat" if self.has_first_seat else None
        self.has_evaluation = callable(getattr(self.game, "evaluate", None))
        self._read_source()
        self._read_secrets()
        # Whether the turns are the seats' in order, so that nobody need count whose they are.
        self.goes_round = self.game.next_seat is base.next_seat and not self.has_together
        # Now, before play has put anything in a cache.
        self.shared: Shared = shared_objects(self.script.modules)

    def describe(self) -> dict[str, Any]:
        doc = self.names.get("__doc__")
        lines = doc.strip().expandtabs().splitlines() if isinstance(doc, str) else []
        margin = min((len(s) - len(s.lstrip()) for s in lines[1:] if s.strip()), default=0)
        return {
            "doc": "\n".join(lines[:1] + [line[margin:] for line in lines[1:]]),
            "options": self.declared,
            "players": self.seats,
            "teams": self.sides.teams,
            "secret": self.secret or None,
            "sign": self.sign and str(self.sign),
            "has_evaluation": self.has_evaluation,
            "strategies": sorted(self.strategies.settings),
            "settings": {
                strategy: {name: plain(default) for name, default in settings.items()}
                for strategy, settings in self.strategies.settings.items()
                if settings
            },
            "pie_refusal": self.bar_to_pie and self._refusal_of_pie(self.bar_to_pie),
            "secrecy": self.secrecy(),
            "tallies": self.tallies,
            "may_finish": "finish" in self.mentions,
            "may_choose": "choose" in self.mentions or self.has_together,
            "may_roll": self.may_roll,
            **self.script.describe(),
        }

    def secrecy(self) -> dict[str, Any]:
        """What a user's bot may not see: others' steps, and parts of its view, with the reason."""
        shown = "what a hidden game hides" if self.hidden else "the picks of choose_together"
        remedy = (
            "go by view.moves and view.history, or write the bot as a strategy in the rule file"
        )
        if self.sign:
            shown = f"what may be secret, since {self.sign}"
            remedy = f"write `hidden = False` there if everyone sees everything, or else {remedy}"
        parts = ["picture"] * self.hidden + ["evaluations"] * bool(self.secret)
        if self.hidden:
            remedy += ", or give the game a determinize(), whose guess it then shows"
        refusals = {part: f"view.{part} would show {shown}; {remedy}" for part in parts}
        refusals = {} if self.secret == "guessed" else refusals
        return {"is_hidden": self.hidden, "refusals": refusals}

    def _refusal_of_pie(self, name: str) -> dict[str, Any]:
        message = (
            f"`pie` lets seat 2 take over from seat 1, and cannot be played with `{name}`; "
            "leave `pie` out, or write the swap into the rules"
        )
        return fault(message, self.place_of(name), "refusal")

    def place_of(self, name: str) -> Place:
        """Where the file first gives this name a value."""
        lines = [
            node.lineno
            for node in ast.walk(self.script.tree_of(self.script.path))
            if (isinstance(node, ast.Name) and node.id == name and type(node.ctx) is ast.Store)
            or (isinstance(node, (ast.ClassDef, ast.FunctionDef)) and node.name == name)
        ]
        return self.script.path, lines[0] if lines else None

    def _find_game(self) -> Any:
        classes = dict.fromkeys(value for value in self.names.values() if isinstance(value, type))
        games = [kind for kind in classes if issubclass(kind, self.base) and kind is not self.base]
        games = [game for game in games if game.__module__ == self.names["__name__"]] or games
        leaves = [a for a in games if not any(b is not a and issubclass(b, a) for b in games)]
        if not leaves:
            lookalikes = [kind.__name__ for kind in classes if "turn" in vars(kind)]
            name = next((name for name in lookalikes if name != "Game"), "MyGame")
            raise RuleError(
                f"the file has no game; write `class {name}(Game):`, with Game from "
                "ludometer.rules and a method turn(self, seat)",
                (self.script.path, self.place_of(name)[1] or 1),
            )
        if len(leaves) > 1:
            raise RuleError(
                f"the file has {len(leaves)} games, {listing([game.__name__ for game in leaves])}; "
                "give each its own file, or make the difference an option",
                self.place_of(leaves[1].__name__),
            )
        return leaves[0]

    def _check_methods(self) -> None:
        name = self.game.__name__
        if self.game.turn is self.base.turn or not callable(self.game.turn):
            message = f"{name} has no turn; give it a method `def turn(self, seat):`"
            raise RuleError(message, self.place_of(name))
        for method, parameters in PARAMETERS.items():
            owner = next((kind for kind in self.game.__mro__ if method in vars(kind)), object)
            function: Any = vars(owner).get(method)
            code = getattr(function, "__code__", None)
            if method == "first_seat" and not callable(self.game.first_seat):
                message = "first_seat is not a method; write `def first_seat(self):`, or rename it"
                raise RuleError(message, self.place_of(method))
            if code is None:
                continue
            place = place_of_function(function) or self.place_of(name)
            if code.co_flags & SUSPENDS:
                message = f"{method}() would never run; take `yield` or `async` out of it"
                raise RuleError(message, place)
            count = parameters.count(",") + 1
            fewest = code.co_argcount - len(function.__defaults__ or ())
            most = count if code.co_flags & TAKES_ANY_ARGUMENTS else code.co_argcount
            if not fewest <= count <= most:
                message = (
                    f"{method}() has the wrong parameters; write `def {method}({parameters}):`"
                )
                raise RuleError(message, place)

    def _refuse_misplaced_methods(self) -> None:
        """One that stands outside the class, where nothing uses it, would be ignored."""
        nodes = ast.walk(self.script.tree_of(self.script.path))
        used = {it.id for it in nodes if isinstance(it, ast.Name) and type(it.ctx) is ast.Load}
        for method, parameters in PARAMETERS.items():
            is_own = getattr(self.game, method, None) is not getattr(self.base, method, None)
            if method in self.names and method not in used and not is_own:
                raise RuleError(
                    f"`{method}` does nothing at the top level; "
                    f"write `def {method}({parameters}):` in {self.game.__name__}, or rename it",
                    self.place_of(method),
                )

    def _count_seats(self) -> int:
        players = self.names.get("players", self.options.get("players", 2))
        seats = whole(players)
        if seats is None or isinstance(players, bool) or not 1 <= seats <= MAX_SEATS:
            raise RuleError(
                f"`players` is {quote(players)}; give the number of seats, from 1 to {MAX_SEATS}",
                self.place_of("players"),
            )
        if "players" not in self.names:
            self._refuse_lookalikes_of_players(seats)
        return seats

    def _refuse_lookalikes_of_players(self, seats: int) -> None:
        found = {name: value for name, value in self.names.items() if SEATS.fullmatch(name)}
        found["players"] = getattr(self.game, "players", None)
        for name, value in found.items():
            if type(value) is int and (value != seats or name in self.options):
                meant = value if name == "players" else name
                raise RuleError(
                    f"this does not set the number of seats; write `players = {meant}` at the top "
                    f"level of the file, or `players = {seats}` if it means something else",
                    self.place_of(name),
                )

    def _read_teams(self) -> list[list[int]] | None:
        given = self.names.get("teams")
        is_option = "teams" in self.options and given is self.options["teams"]
        if given is None and _lists_seats(getattr(self.game, "teams", None), self.seats):
            raise RuleError(
                f"`teams` does nothing inside {self.game.__name__}; set it at the top level of the "
                "file, or rename it",
                self.place_of("teams"),
            )
        if given is None or is_option or callable(given):
            return None
        try:
            teams: list[list[Any]] = [[whole(seat) for seat in team] for team in given]
        except TypeError:
            teams = []
        listed = [seat for team in teams for seat in team]
        if not listed or None in listed:
            cause = f"`teams` is {quote(given)}"
            remedy = "give a list of teams, each a list of seats, as [[0, 2], [1, 3]], or rename it"
        elif sorted(listed) != list(range(self.seats)) or not all(teams):
            cause = f"the teams {quote(teams)} do not fit `players`, which is {self.seats}"
            remedy = f"put each seat from 0 to {self.seats - 1} in exactly one team"
            remedy += "" if all(teams) else ", and leave no team empty"
        else:
            return teams
        raise RuleError(f"{cause}; {remedy}", self.place_of("teams"))

    def _read_secrets(self) -> None:
        has_guesses = callable(getattr(self.game, "determinize", None))
        said = self.names.get("hidden", has_guesses)
        if not isinstance(said, bool):
            message = f"`hidden` is {quote(said)}; give True or False, or rename it"
            raise RuleError(message, self.place_of("hidden"))
        if has_guesses and not said:
            raise RuleError(
                "`hidden = False` says that there are no secrets, and determinize() guesses at "
                "them; take one of the two out",
                self.place_of("hidden"),
            )
        is_said = said or "hidden" in self.names
        # A file that does not say is taken to be hidden, if it looks so.
        self.sign = None if is_said else sign_of_secrets(self.script, self.game)
        self.hidden = said or self.sign is not None
        secrets = {
            "guessed": has_guesses,
            "hidden": said,
            "unsaid": self.hidden,
            "picks": self.has_together,
        }
        # What would be seen by looking ahead, if anything.
        self.secret = next((secret for secret, holds in secrets.items() if holds), "")

    def _read_source(self) -> None:
        nodes = list(self.script.nodes())
        renamed = {n.asname: n.name for n in nodes if isinstance(n, ast.alias) and n.asname}

        def name_of(node: ast.AST) -> str:
            name: str = getattr(node, "id", None) or getattr(node, "attr", "")
            return renamed.get(name, name)

        self.mentions = {name_of(n) for n in nodes if isinstance(n, (ast.Name, ast.Attribute))}
        self.imports = {n.name for n in nodes if isinstance(n, ast.alias)}
        self.imports |= {n.module or "" for n in nodes if isinstance(n, ast.ImportFrom)}
        dice = ["roll", "take_at_random", "shuffle"]
        dice += RANDOM_FUNCTIONS if "random" in self.imports else ()
        self.may_roll = not self.mentions.isdisjoint(dice)
        self.has_together = "choose_together" in self.mentions
        self.strategies = Catalogue(nodes, name_of)
        # The names that it counts under, unless it computes one or hands `tally` on.
        first = {n.func: n.args[0] for n in nodes if isinstance(n, ast.Call) and n.args}
        given = [first.get(n) for n in nodes if isinstance(n, ast.expr) and name_of(n) == "tally"]
        names = [str(it.value) for it in given if isinstance(it, ast.Constant)]
        self.tallies = names if len(names) == len(given) else None
