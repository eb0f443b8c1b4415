"""A race in which each player walks or sprints.

- On your turn, walk 3 squares, or sprint by the roll of a die.
- If you stop on a rival, they go back `knockback` squares.
- The first to reach square `goal` wins.
"""

from ludometer.rules import Game, choose, option, roll, win

# Each option can be set as in FILE.py:goal=40, or varied as in --vary head_start=0..5.
players = option(2, "Number of players", range(2, 9))
goal = option(30, "The square to reach", range(10, 201))
knockback = option(2, "How far a rival is sent back", range(21))
head_start = option(0, "The square on which every seat but the first starts", range(10))


class Race(Game):
    def __init__(self) -> None:
        """Sets up a game. Keep all that changes on `self`."""
        self.square = [0] + [head_start] * (players - 1)

    def turn(self, seat: int) -> None:
        """Plays one player's go. Seats count from 0."""
        # Each keyword is a strategy, which rates the moves: try --bot sprinter.
        move = choose(["walk", "sprint"], sprinter=lambda move: move == "sprint")
        self.square[seat] += 3 if move == "walk" else roll(6)
        if self.square[seat] >= goal:
            win(seat)
        for rival in range(players):
            if rival != seat and self.square[rival] == self.square[seat]:
                self.square[rival] = max(0, self.square[rival] - knockback)

    def evaluate(self, seat: int) -> int:
        """Optional: how well a seat stands, for the bots that look ahead."""
        return self.square[seat]

    def __str__(self) -> str:
        """Optional: the position, for replay --board."""
        return "\n".join("." * square + str(seat + 1) for seat, square in enumerate(self.square))
