"""Three players roll in turn. A 1 knocks the roller out, and the last one left wins."""

from ludometer.rules import Game, roll, win

players = 3


class Knockout(Game):
    def __init__(self):
        self.left = [0, 1, 2]

    def turn(self, seat):
        if roll(6) == 1:
            self.left.remove(seat)
            if len(self.left) == 1:
                win(self.left[0])

    def next_seat(self, seat):
        return next((other for other in self.left if other > seat), self.left[0])
