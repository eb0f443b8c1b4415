"""The Python package's public names as plain data, and what a new description has lost."""

import importlib
import inspect
from inspect import Parameter

MODULES = ["ludometer", "ludometer.cluster"]


def of_package():
    modules = map(importlib.import_module, MODULES)
    return {
        it.__name__: {name: describe(getattr(it, name)) for name in it.__all__} for it in modules
    }


def describe(item):
    described = {}
    if inspect.isclass(item):
        described["bases"] = [base.__name__ for base in item.__mro__[1:]]
        own = (
            name for base in item.__mro__ if base.__module__ != "builtins" for name in vars(base)
        )
        described["attributes"] = sorted({name for name in own if not name.startswith("_")})
        if not inspect.isfunction(item.__init__):
            return described
    parameters = inspect.signature(item).parameters.values()

    def names(*kinds):
        return [it.name for it in parameters if it.kind in kinds]

    variadic = names(Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    return described | {
        "positional": names(Parameter.POSITIONAL_OR_KEYWORD),
        "takes_many": bool(names(Parameter.VAR_POSITIONAL)),
        "keywords": names(Parameter.KEYWORD_ONLY),
        "required": [
            it.name for it in parameters if it.default is it.empty and it.name not in variadic
        ],
        "defaults": {it.name: repr(it.default) for it in parameters if it.default is not it.empty},
    }


def losses(old, new):
    """Yields a sentence for each way in which code written for `old` could fail with `new`."""
    for part in ("bases", "attributes"):
        yield from (f"{name} is gone" for name in old.get(part, []) if name not in new[part])
    if "positional" not in old:
        return
    # A parameter before `*variants` would swallow the first of them.
    count = None if old["takes_many"] else len(old["positional"])
    if new["positional"][:count] != old["positional"] or old["takes_many"] > new["takes_many"]:
        yield "its positional parameters have changed"
    named = new["positional"] + new["keywords"]
    yield from (f"{name} is gone" for name in old["keywords"] if name not in named)
    yield from (f"{name} is required" for name in new["required"] if name not in old["required"])
    for name, default in old["defaults"].items():
        if new["defaults"].get(name) != default:
            yield f"{name} no longer defaults to {default}"
