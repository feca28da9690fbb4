"""What the benchmarks share: timing two contestants in turns, and RLCard as one of them."""

import argparse
import random
import resource
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from rlcard.games.doudizhu.game import DoudizhuGame

HEADER = "| Task | Ours | A second | Theirs | A second | Times as fast |\n|---|---|--:|---|--:|--:|"


@dataclass(frozen=True)
class Contestant:
    name: str
    size: int
    """How many games or rounds make a turn of about a quarter of a second."""
    work: Callable[[int], int | None]
    """Does that many. It returns a count on which both sides must agree, if there is one."""


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def rlcard_games(games: int) -> None:
    """RLCard's game without its environment, which would add the encoding of observations."""
    game = DoudizhuGame()
    game.np_random = np.random.RandomState(0)
    for _ in range(games):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(random.choice(state["actions"]))


def race(task: str, ours: Contestant, theirs: Contestant, turns: int, each: int = 1) -> None:
    """Prints a row of the table. One game or round does `each` of the things that are counted."""
    rates: dict[Contestant, list[float]] = {ours: [], theirs: []}
    counts = set()
    for _ in range(turns):
        for contestant, measured in rates.items():
            started = cpu_seconds()
            counts.add(contestant.work(contestant.size))
            measured.append(contestant.size * each / (cpu_seconds() - started))
    if len(counts) > 1:
        sys.exit(f"{ours.name} and {theirs.name} did different work: {counts}")
    ratios = [a / b for a, b in zip(rates[ours], rates[theirs], strict=True)]
    speeds = [f"{side.name} | {statistics.median(rates[side]):,.0f}" for side in rates]
    ratio = f"{statistics.median(ratios):,.1f} ({min(ratios):,.1f} to {max(ratios):,.1f})"
    print("|", " | ".join([task, *speeds, ratio]), "|", flush=True)


def read_turns(description: str) -> int:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--turns", type=int, default=9, choices=range(1, 101), metavar="1..100")
    return int(parser.parse_args().turns)
