"""Times dizhu's Python package against RLCard, in random games on one core.

    pip install . rlcard==1.2.0
    python benchmarks/python_speed.py

Time is CPU time. The contestants take turns, so that a busy machine slows them alike, and each
ratio is the median over the turns.
"""

import random

import numpy as np
import rlcard
from racing import HEADER, Contestant, race, read_turns, rlcard_games

import dizhu
from dizhu.batch import BatchEnv


def dizhu_games(games: int) -> None:
    for seed in range(games):
        game = dizhu.Game("rlcard", seed)
        while actions := game.actions():
            game.apply(random.choice(actions))


def dizhu_batch(size: int) -> Contestant:
    env, chance = BatchEnv(size, "rlcard", seed=0), np.random.default_rng(0)
    step = env.reset()

    def play(games: int) -> None:
        nonlocal step
        while games > 0:
            step = env.step(step.legal[chance.integers(step.offsets[:-1], step.offsets[1:])])
            games -= int(np.count_nonzero(step.done))

    return Contestant(f"`BatchEnv({size})`", 15_000, play)


def rlcard_environment() -> Contestant:
    env = rlcard.make("doudizhu", {"seed": 0})

    def play(games: int) -> None:
        for _ in range(games):
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(random.choice(list(state["legal_actions"])))

    return Contestant("RLCard's environment", 20, play)


def main() -> None:
    turns = read_turns(__doc__)
    random.seed(0)
    print(HEADER)
    loop = Contestant("`Game`", 8000, dizhu_games)
    race("Games from a Python loop", loop, Contestant("RLCard's game", 40, rlcard_games), turns)
    race("Games with observations", dizhu_batch(512), rlcard_environment(), turns)


if __name__ == "__main__":
    main()
