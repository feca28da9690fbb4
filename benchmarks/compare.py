"""Times dizhu against OpenSpiel, RLCard and the dou_dizhu crate, on one core.

    pip install -r benchmarks/requirements.txt
    python benchmarks/compare.py

Time is CPU time. The contestants take turns, so that a busy machine slows them alike, and each
ratio is the median over the turns. dizhu's time includes starting its process.
"""

import json
import random
import subprocess
from pathlib import Path

import pyspiel
from racing import HEADER, Contestant, race, read_turns, rlcard_games
from rlcard.games.doudizhu.judger import DoudizhuJudger

ROOT = Path(__file__).resolve().parent.parent
RANKS = "3456789TJQKA2BR"
DECK = RANKS[:13] * 4 + RANKS[13:]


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


def general_games(binary: str) -> Contestant:
    def play(games: int) -> None:
        output_of(binary, "general", "standard", str(games))

    return Contestant("dizhu (standard)", 100_000, play)


def openspiel_games(games: int) -> None:
    game = pyspiel.load_game("dou_dizhu")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(3)]
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)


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


def main() -> None:
    turns = read_turns(__doc__)
    dizhu, lister = build("--bin", "dizhu"), build("-p", "dizhu-rules", "--example", "list_leads")
    player = build("-p", "dizhu-rules", "--example", "random_games")
    random.seed(0)
    hands = ["".join(sorted(random.sample(DECK, 20), key=RANKS.index)) for _ in range(1000)]

    print(HEADER)
    openspiel = Contestant("OpenSpiel", 4000, openspiel_games)
    for rules, rival in [
        ("standard", openspiel),
        ("openspiel", openspiel),
        ("rlcard", Contestant("RLCard", 40, rlcard_games)),
    ]:
        race("Random games", dizhu_games(dizhu, rules), rival, turns)
    race("Random games, general referee", general_games(player), openspiel, turns)
    for rules, rival in [
        ("rlcard", rlcard_leads(hands)),
        ("pagat", rust_leads(lister, "dou_dizhu", 10, hands)),
    ]:
        race("Lead lists", rust_leads(lister, rules, 400, hands), rival, turns, len(hands))


if __name__ == "__main__":
    main()
