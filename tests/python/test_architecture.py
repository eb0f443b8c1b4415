"""No two modules of a Rust crate import each other, be they files or folders."""

import re
import subprocess
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CRATES = ["rules/src", "compiler/src", "sim/src", "title/src", "analysis/src", "cli"]
USE = re.compile(r"\b(pub(?:\([^)]*\))? )?use ([^;]+);")


def code_of(file):
    """The file without its tests, comments and strings."""
    text = re.split(r"#\[cfg\(test\)\]\s*mod \w+ \{", file.read_text())[0]
    return re.sub(r"""'"'|//[^\n]*|"(?:\\.|[^"\\])*\"""", "", text, flags=re.DOTALL)


def paths_in(tree):
    """Each path of a `use` tree, with the name that it binds."""
    open_groups, path, alias = [[]], [], None
    for token in [*re.findall(r"as \w+|\w+|[{},*]", tree), ","]:
        if token == "{":
            open_groups.append(open_groups[-1] + path)
            path = []
        elif token in ",}":
            if path:
                whole = open_groups[-1] + (path if path != ["self"] else [])
                yield whole, alias or whole[-1]
            path, alias = [], None
            if token == "}":
                open_groups.pop()
        elif token.startswith("as "):
            alias = token[3:]
        else:
            path.append(token)


class Crate:
    def __init__(self, folder):
        self.code = {}
        for file in folder.rglob("*.rs"):
            parts = file.relative_to(folder).with_suffix("").parts
            if parts[-1] not in ("tests", "testing", "main"):
                self.code[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = code_of(file)
        self.bound = {
            module: {name: path for _, tree in USE.findall(code) for path, name in paths_in(tree)}
            for module, code in self.code.items()
        }

    def home(self, module, path):
        """The module that defines `path`, through any re-exports; None outside the crate."""
        for place, name in enumerate(path):
            bound = self.bound[module].get(name)
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif bound and bound[0] != name and bound != ["crate", *module, name]:
                return self.home(module, bound + path[place + 1 :])
            elif name != "self":
                return module if place else None
        return module

    def imports(self):
        for module, code in self.code.items():
            body = USE.sub("", re.sub(r"pub\(in [^)]*\)|\bmod \w+;", "", code))
            named = set(re.findall(r"\w+", body))
            paths = [path.split("::") for path in re.findall(r"\w+(?:::\w+)+", body)]
            for is_public, tree in USE.findall(code):
                paths += [path for path, name in paths_in(tree) if not is_public or name in named]
            homes = {self.home(module, path) for path in paths}
            yield from ((module, home) for home in homes - {None, module})


def cycle_in(folder):
    """A cycle among files, or among the neighbours within one folder."""
    files, neighbours = defaultdict(set), defaultdict(set)
    for user, used in Crate(folder).imports():
        if user[:1] == ("titles",) and user[:2] == used[:2]:
            continue
        files[user].add(used)
        fork = next((at for at, (a, b) in enumerate(zip(user, used, strict=False)) if a != b), None)
        if fork is not None:
            neighbours[user[: fork + 1]].add(used[: fork + 1])
    try:
        for graph in (files, neighbours):
            TopologicalSorter(graph).prepare()
    except CycleError as error:
        return ["::".join(module) or "crate" for module in reversed(error.args[1])]
    return None


@pytest.mark.parametrize("crate", CRATES)
def test_imports_run_one_way(crate):
    assert (ROOT / crate / "lib.rs").is_file()
    assert cycle_in(ROOT / crate) is None


def test_a_cycle_is_found_through_a_re_export_and_between_folders(tmp_path):
    def cycle(**files):
        for name, code in files.items():
            file = tmp_path / f"{name.replace('_', '/')}.rs"
            file.parent.mkdir(exist_ok=True)
            file.write_text(code)
        return set(cycle_in(tmp_path) or ())

    assert not cycle(lib="pub use a::A;", a_mod="pub use x::A;", a_x="use crate::b::B;", b="")
    assert cycle(b="use crate::{A, c::{self, C}};") == {"a::x", "b"}
    assert cycle(a_y="", b="fn f(_: crate::a::y::Y) {}") == {"a", "b"}


@pytest.mark.parametrize(("crate", "has_polars"), [("ludometer-title", False), ("ludometer", True)])
def test_a_title_is_built_without_polars(crate, has_polars):
    tree = ["cargo", "tree", "--locked", "--package", crate]
    assert ("polars" in subprocess.check_output(tree, cwd=ROOT, text=True)) == has_polars
