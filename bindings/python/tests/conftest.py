import random

import pytest

import dizhu

HANDS = ["5555666777888QKA2", "33339TJQQQKKKAAA2", "4444678999TTTJJJ2"]


@pytest.fixture
def dealt():
    """Makes a game of known cards."""
    return lambda rules="standard": dizhu.Game.from_deal(HANDS, "2BR", rules=rules)


@pytest.fixture
def turns():
    """Plays seeded random games, and stops at each turn."""

    def play(rules, games):
        chance = random.Random(0)
        for seed in range(games):
            game = dizhu.Game(rules, seed)
            while not game.is_over:
                yield game
                game.apply(chance.choice(game.actions()))

    return play
