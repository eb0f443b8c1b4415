"""A game for one, in which every other game gives no points at all."""

from ludometer.rules import Game, finish, roll

players = 1


class Zeros(Game):
    def can_win(self):
        return roll(2) == 2

    def turn(self, seat):
        finish([int(self.can_win())])
