"""Times dizhu against OpenSpiel, RLCard and the dou_dizhu crate, on one core.

    pip install -r benchmarks/requirements.txt
    python benchmarks/compare.py

Time is CPU time. The contestants take turns, so that a busy machine slows them alike, and each
ratio is the median over the turns. dizhu's time includes starting its process.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyspiel
from rlcard.games.doudizhu.game import DoudizhuGame
from rlcard.games.doudizhu.judger import DoudizhuJudger

ROOT = Path(__file__).resolve().parent.parent
RANKS = "3456789TJQKA2BR"
DECK = RANKS[:13] * 4 + RANKS[13:]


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


def output_of(*command: str, stdin: str = "") -> str:
    return subprocess.run(
        command, input=stdin, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def build(*target: str) -> str:
    """Builds a target in release mode and returns its path."""
    lines = output_of("cargo", "build", "--release", "--message-format=json", *target)
    paths = [json.loads(line).get("executable") for line in lines.splitlines()]
    return str([path for path in paths if path][-1])


def dizhu_games(binary: str, rules: str) -> Contestant:
    def play(games: int) -> None:
        options = f"--bots random,random,random --threads 1 --rules {rules} --games {games}"
        output_of(binary, "simulate", "--json", *options.split())

    return Contestant(f"dizhu ({rules})", 150_000, play)


def openspiel_games(games: int) -> None:
    game = pyspiel.load_game("dou_dizhu")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(3)]
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)


def rlcard_games(games: int) -> None:
    """RLCard's game without its environment, which would add the encoding of observations."""
    game = DoudizhuGame()
    game.np_random = np.random.RandomState(0)
    for _ in range(games):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(random.choice(state["actions"]))


def rust_leads(binary: str, library: str, rounds: int, hands: list[str]) -> Contestant:
    def list_leads(rounds: int) -> int:
        return int(output_of(binary, library, str(rounds), stdin="\n".join(hands)))

    name = "dou_dizhu crate" if library == "dou_dizhu" else f"dizhu ({library})"
    return Contestant(name, rounds, list_leads)


def rlcard_leads(hands: list[str]) -> Contestant:
    def list_leads(rounds: int) -> int:
        plays = sum(len(DoudizhuJudger.playable_cards_from_hand(hand)) for hand in hands * rounds)
        return plays // rounds

    return Contestant("RLCard", 1, list_leads)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=9, choices=range(1, 101), metavar="1..100")
    turns = parser.parse_args().turns
    dizhu, lister = build("--bin", "dizhu"), build("-p", "dizhu-rules", "--example", "list_leads")
    random.seed(0)
    hands = ["".join(sorted(random.sample(DECK, 20), key=RANKS.index)) for _ in range(1000)]

    print("| Task | Ours | A second | Theirs | A second | Times as fast |")
    print("|---|---|--:|---|--:|--:|")
    openspiel = Contestant("OpenSpiel", 4000, openspiel_games)
    for rules, rival in [
        ("standard", openspiel),
        ("openspiel", openspiel),
        ("rlcard", Contestant("RLCard", 40, rlcard_games)),
    ]:
        race("Random games", dizhu_games(dizhu, rules), rival, turns)
    for rules, rival in [
        ("rlcard", rlcard_leads(hands)),
        ("pagat", rust_leads(lister, "dou_dizhu", 10, hands)),
    ]:
        race("Lead lists", rust_leads(lister, rules, 400, hands), rival, turns, len(hands))


if __name__ == "__main__":
    main()
