"""Harbour: a small deck-builder, with one card that is too strong and one that is useless.

- Each player starts with eight Rowboats, and draws four cards a turn.
- A hand's cargo is scored at once, and its sails draw more cards.
- Its coins then buy one of the three cards on offer, which joins the discards.
- After ten rounds, the most cargo wins.

Run it to find the two faults, and try `galleon_cargo=3,figurehead_cargo=5` to mend them.
"""

from typing import NamedTuple

from ludometer.rules import Game, choose, finish, option, take_at_random, tally

hidden = False
players = option(2, "Number of players", range(2, 5))
galleon_cargo = option(8, "The cargo that a Galleon scores", range(11))
figurehead_cargo = option(0, "The cargo that a Figurehead scores", range(11))
ROUNDS, HAND, OFFER, COPIES = 10, 4, 3, 4


class Card(NamedTuple):
    name: str
    cost: int
    coins: int = 0
    cargo: int = 0
    sails: int = 0

    def __str__(self) -> str:
        return self.name


ROWBOAT = Card("Rowboat", 0, coins=1)
MARKET = [
    Card("Barge", 3, cargo=5),
    Card("Brig", 3, coins=2, cargo=5),
    Card("Caravel", 3, cargo=3, sails=1),
    Card("Clipper", 4, cargo=1, sails=2),
    Card("Cog", 2, cargo=5),
    Card("Cutter", 2, cargo=3, sails=1),
    Card("Dhow", 3, coins=1, cargo=5),
    Card("Figurehead", 3, cargo=figurehead_cargo),
    Card("Galleon", 3, cargo=galleon_cargo, sails=1),
    Card("Junk", 4, coins=1, cargo=3, sails=1),
    Card("Ketch", 3, coins=1, cargo=3, sails=1),
    Card("Trade Wind", 2, coins=1, cargo=3, sails=1),
]


class Player:
    def __init__(self) -> None:
        self.deck = [ROWBOAT] * 8
        self.discards: list[Card] = []
        self.cargo = 0

    def play_hand(self) -> list[Card]:
        played: list[Card] = []
        due = HAND
        while len(played) < due and (self.deck or self.discards):
            if not self.deck:
                self.deck, self.discards = self.discards, []
            played.append(take_at_random(self.deck))
            due += played[-1].sails
        self.discards += played
        return played


class Harbour(Game):
    def __init__(self) -> None:
        self.seats = [Player() for _ in range(players)]
        self.supply = MARKET * (COPIES * players)
        self.turns = 0

    def turn(self, seat: int) -> None:
        player = self.seats[seat]
        hand = player.play_hand()
        player.cargo += sum(card.cargo for card in hand)
        coins = sum(card.coins for card in hand)

        offer = [take_at_random(self.supply) for _ in range(OFFER)]
        if affordable := [card for card in offer if card.cost <= coins]:
            bought = choose(affordable, shrewd=lambda card: card.cargo + card.sails)
            player.discards.append(bought)
            tally("bought", item=bought)

        self.turns += 1
        if self.turns == ROUNDS * players:
            finish([each.cargo for each in self.seats])

    def evaluate(self, seat: int) -> int:
        player = self.seats[seat]
        return player.cargo + sum(card.cargo for card in player.deck + player.discards)

    def __str__(self) -> str:
        return "\n".join(f"seat {n}: {each.cargo} cargo" for n, each in enumerate(self.seats, 1))
