"""The first two players often tie, and the third is always last."""

from ludometer.rules import Game, finish, roll

players = 3


class Ties(Game):
    def turn(self, seat: int) -> None:
        finish([roll(2), roll(2), 0])
