"""Frost: bring in the harvest together, before the frost reaches the garden.

- The die shows one of four crops, a basket or a snowflake.
- For a crop, pick one of it, if any is left. For the basket, pick one of any crop.
- A snowflake brings the frost a night nearer.
- All win when the last crop is in, and all lose if the frost comes first.
"""

from ludometer.rules import Game, choose, lose, option, roll, tally, win

players = option(2, "Number of players", range(1, 5))
teams = [range(players)]
plants = option(4, "Plants of each crop", range(1, 11))
nights = option(5, "Snowflakes that bring the frost", range(1, 13))

CROPS = ["beans", "leeks", "peas", "squash"]
BASKET, SNOWFLAKE = 5, 6


class Frost(Game):
    def __init__(self) -> None:
        self.left = dict.fromkeys(CROPS, plants)
        self.nights = nights

    def turn(self, seat: int) -> None:
        face = roll(6)
        if face == SNOWFLAKE:
            self.nights -= 1
            if not self.nights:
                lose()
        elif face == BASKET:
            standing = [crop for crop in CROPS if self.left[crop]]
            self.pick(choose(standing, fullest=lambda crop: self.left[crop]))
        else:
            self.pick(CROPS[face - 1])

    def pick(self, crop: str) -> None:
        if not self.left[crop]:
            tally("wasted rolls")
            return
        self.left[crop] -= 1
        if not any(self.left.values()):
            win()

    def evaluate(self, seat: int) -> int:
        """Even rows waste the fewest rolls."""
        return 10 * self.nights - sum(left**2 for left in self.left.values())

    def __str__(self) -> str:
        rows = [f"{crop:6} {'*' * left}" for crop, left in self.left.items()]
        return "\n".join([*rows, f"frost in {self.nights}"])
