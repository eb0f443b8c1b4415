"""What a new answer has lost of a released one. Whatever is not named here must be equal."""

import math
import re

# Sentences, verdicts, intervals and times, which keep only their types.
MAY_IMPROVE = re.compile(
    r"(.*_)?(low|high)|p_adjusted|verdict|games_needed.*|elo|ties|answer|warnings|reason|error|name"
    r"|edits|replay|boards|omitted|summary|help|values|rules|assumptions|caveat|notation|revision"
    r"|seconds"
)
# These are null where there is nothing to say, which a better judgement may change.
MAY_BE_NULL = re.compile(r"games_needed.*|caveat")
# These are null where the solver gave up, and a better one may not.
MAY_BE_FILLED = re.compile(r"exact.*|perfect_value|perfect|random_play")
# Lists that may gain items anywhere.
MAY_GROW = {"titles", "options", "presets", "aliases", "differences", "differences frame"}


def losses(old, new, path=()):
    """Yields a sentence for each field that is gone, or has another type or value."""
    keys = [key for key in path if isinstance(key, str)]
    place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)
    key = keys[-1] if keys else ""
    is_type = "types" in keys
    is_free = not is_type and any(map(MAY_IMPROVE.fullmatch, keys))
    if old is None and (is_free or MAY_BE_FILLED.fullmatch(key)):
        return
    # A rating's bound is null where the games do not give it.
    if new is None and re.fullmatch(
        r"elo[._](low|high)", ".".join(keys[-2:]).removeprefix("rows.")
    ):
        return
    if (new is None and MAY_BE_NULL.fullmatch(key)) or (is_type and old == "Null"):
        return
    if is_type and (old, new) == ("Int32", "Int64"):
        return
    if type(old) is not type(new):
        yield f"{place} was {old!r:.80}, and is of another type: {new!r:.80}"
    elif isinstance(old, dict):
        for name, value in old.items():
            if name in new:
                yield from losses(value, new[name], (*path, name))
            else:
                yield f"{place}.{name} is gone"
    elif isinstance(old, list):
        if MAY_GROW.intersection(keys[-2:] if key == "rows" else [key]):
            yield from _losses_among(old, new, path, place)
        elif len(old) != len(new) and not is_free:
            yield f"{place} had {len(old)} items, and has {len(new)}"
        else:
            for index, pair in enumerate(zip(old, new, strict=False)):
                yield from losses(*pair, (*path, index))
    elif not is_free and not _is_same(old, new):
        yield f"{place} was {old!r}, and is {new!r}"


def _losses_among(old, new, path, place):
    twins = {_identity(item): item for item in new}
    for index, item in enumerate(old):
        if _identity(item) in twins:
            yield from losses(item, twins[_identity(item)], (*path, index))
        else:
            yield f"{place} has lost {_identity(item)}"


def _identity(item):
    if not isinstance(item, dict):
        return item
    # The name of a difference is only a label.
    return tuple(map(item.get, ("base", "other", "metric") if "metric" in item else ("name",)))


def _is_same(old, new):
    # Sums may be taken in another order.
    is_real = isinstance(old, float)
    return math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-9) if is_real else old == new
