"""The pie rule. A rule file numbers sides, and all else seats; they differ after a swap."""

from __future__ import annotations

from ludometer._runtime.state import now

ANSWERS = ("keep", "swap")
SWAPPED = "swapped: seat 2 now plays the side that seat 1 began with"


def offer() -> None:
    """Lets the second seat keep or swap, if its side is about to make its first input.

    Only then is it sure that the game goes on. After a swap, that input is the first seat's.
    """
    if now.is_pie_open and now.seat == 1:
        now.idle_calls += 1
        swaps = now.referee.choose(ANSWERS, 1, {})
        now.is_pie_open = False
        if swaps:
            now.swapped, now.seat = 1, 0
            now.referee.swap()


def captioned(picture: str, swapped: int) -> str:
    return picture.rstrip("\n") + "\n" + SWAPPED if swapped else picture
