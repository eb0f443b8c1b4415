"""Each player rolls a die, and the highest leads. Options choose how that ends the game."""

from ludometer.rules import Game, finish, lose, option, roll, tally, win

players = option(4, "Number of players", range(1, 7))
sides = option(0, "Number of teams, or 0 for none", range(4))
bonus = option(0, "Added to the starter's die", range(4))
first = option(0, "Who starts; 6 is for a toss", range(7))
again = option(False, "Whether the starter has two more turns, which change nothing")
joint = option(False, "Whether the leaders of a tie all win")
quarters = option(0, "Quarters of a point that everyone gains", range(9))
teams = [range(team, players, sides or players) for team in range(sides or players)]


class Contest(Game):
    def __init__(self) -> None:
        self.faces = [0] * players
        self.spare = 2 if again else 0

    def first_seat(self) -> int:
        return roll(players) - 1 if first == 6 else first

    def next_seat(self, seat: int) -> int:
        self.spare -= 1
        return seat if self.spare >= 0 else (seat + 1) % players

    def turn(self, seat: int) -> None:
        face = roll(6)
        tally("pips", face, item="odd" if face % 2 else "even")
        tally("pips", 1)
        self.faces[seat] = self.faces[seat] or face + (0 if any(self.faces) else bonus)
        if not all(self.faces) or self.spare > 0:
            return
        if len(teams) == 1 and max(self.faces) < 6:
            lose()
        if joint:
            win(*(seat for seat in range(players) if self.faces[seat] == max(self.faces)))
        finish([face + quarters / 4 for face in self.faces])
