"""Where a title's games start."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from ludometer._runtime.evaluation import Scale
from ludometer._runtime.title import Title

if TYPE_CHECKING:
    from ludometer._runtime.positions import Explorer


class Start:
    """A title after the choices of `--after`. What looks ahead is loaded only when it is needed."""

    def __init__(self, title: Title, prefix: list[int]) -> None:
        self.title, self.prefix = title, prefix

    @cached_property
    def scale(self) -> Scale:
        return Scale(self.title)

    @cached_property
    def explorer(self) -> Explorer:
        from ludometer._runtime.positions import Explorer

        return Explorer(self.title, self.prefix)
