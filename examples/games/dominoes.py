"""Partnership dominoes: help your partner, who sits opposite, to play out first.

- The 28 tiles are dealt, seven each, and whoever holds the double six starts.
- Add a tile to an end of the line that it matches, or pass if none does.
- The first to play out wins for the team. If nobody can play, the team with fewer pips wins.
- The winners score the pips that their rivals still hold.
"""

from typing import NamedTuple, NoReturn

from ludometer.rules import Game, choose, finish, option, shuffle, tally

players = 4
teams = [[0, 2], [1, 3]]
starter = option("double six", "Who lays the first tile", ["double six", "first seat"])


class Tile(NamedTuple):
    """As a move, `near` is the half that joins the line."""

    near: int
    far: int

    def __str__(self) -> str:
        return f"{self.near}|{self.far}"


class Dominoes(Game):
    def __init__(self) -> None:
        tiles = [Tile(low, high) for high in range(7) for low in range(high + 1)]
        shuffle(tiles)
        self.hands = [tiles[seat::players] for seat in range(players)]
        self.ends: list[int] = []
        self.passes = 0

    def first_seat(self) -> int:
        holder = next(seat for seat, hand in enumerate(self.hands) if Tile(6, 6) in hand)
        return holder if starter == "double six" else 0

    def turn(self, seat: int) -> None:
        hand = self.hands[seat]
        turned = [Tile(tile.far, tile.near) for tile in hand if tile.near != tile.far]
        moves = [tile for tile in hand + turned if tile.near in self.ends] if self.ends else hand
        if not moves:
            tally("passes")
            self.passes += 1
            if self.passes == players:
                self.score([-self.pips(each) for each in range(players)])
            return

        def heavy(tile: Tile, double: int = 6) -> int:
            """Heavy tiles give points away, and doubles are hard to place."""
            return tile.near + tile.far + double * (tile.near == tile.far)

        tile = choose(moves, heavy=heavy)
        hand.remove(Tile(*sorted(tile)))
        self.ends = self.ends or [tile.near, tile.near]
        self.ends[self.ends.index(tile.near)] = tile.far
        self.passes = 0
        if not hand:
            self.score([each % 2 == seat % 2 for each in range(players)])

    def pips(self, seat: int) -> int:
        """Those that the seat's team holds."""
        return sum(sum(tile) for hand in self.hands[seat % 2 :: 2] for tile in hand)

    def score(self, standing: list[int]) -> NoReturn:
        """The team that stands higher wins, even if the other holds only the double blank."""
        has_won = [standing[seat] > standing[seat - 1] for seat in range(players)]
        finish([(self.pips(seat + 1) * won, won) for seat, won in enumerate(has_won)])

    def determinize(self, seat: int) -> None:
        shuffle(*(hand for other, hand in enumerate(self.hands) if other != seat))

    def __str__(self) -> str:
        hands = [" ".join(map(str, hand)) for hand in self.hands]
        return "\n".join([f"ends {self.ends}", *hands])
