"""The Game of the Goose: a race over 63 squares, by two dice and with no choices.

- Move by the sum of two dice. A throw that passes square 63 bounces back from it.
- On a goose, move on by the same throw again.
- The bridge, the maze and death send you to another square.
- At the inn, miss `inn_turns` turns.
- In the well or the prison, wait until another player arrives there, or for `trap_turns` turns.
- The first to stop on square 63 wins.
"""

from ludometer.rules import Game, option, roll, tally, win

players = option(4, "Number of players", range(2, 9))
inn_turns = option(1, "Turns missed at the inn", range(6))
trap_turns = option(3, "The most turns missed in the well or the prison", range(21))
death = option(True, "Square 58 sends you back to the start")

LAST = 63
GEESE = {5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59}
INN = 19
TRAPS = {31, 52}
JUMPS = {6: 12, 42: 30} | ({58: 0} if death else {})
# From the start, a throw of 9 would fly from goose to goose all the way home.
FIRST_NINE = 26


def destination(square: int, throw: int) -> int:
    if square == 0 and throw == 9:
        return FIRST_NINE
    while True:
        square += throw
        if square > LAST:
            square, throw = 2 * LAST - square, -throw
        if square not in GEESE:
            # A 9 that bounces flies back from goose to goose, and stops at the start.
            return JUMPS.get(square, max(square, 0))


class Goose(Game):
    def __init__(self) -> None:
        self.square = [0] * players
        self.waiting = [0] * players

    def turn(self, seat: int) -> None:
        if self.waiting[seat]:
            self.waiting[seat] -= 1
            return
        square = self.square[seat] = destination(self.square[seat], roll(6) + roll(6))
        tally("landings", at=square)
        if square == LAST:
            win(seat)
        elif square == INN:
            self.waiting[seat] = inn_turns
        elif square in TRAPS:
            for other in range(players):
                if self.square[other] == square:
                    self.waiting[other] = trap_turns if other == seat else 0

    def evaluate(self, seat: int) -> int:
        return self.square[seat]

    def __str__(self) -> str:
        return "squares: " + " ".join(map(str, self.square))
