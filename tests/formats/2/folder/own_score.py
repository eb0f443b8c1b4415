"""It counts a `score` of its own, which `finish` adds to."""

from ludometer.rules import Game, finish, roll, tally


class OwnScore(Game):
    def turn(self, seat):
        points = [roll(6), roll(6)]
        tally("score", points[0])
        finish(points)
