"""RLCard's rule agent, as DouZero's evaluation runs it, behind the engine protocol.

    pip install --no-deps douzero==1.1.0 rlcard==1.2.0 numpy termcolor
    dizhu arena normal "exec:python benchmarks/rlcard_agent.py" --rules rlcard,bombs_double=true

It answers only `play`, and knows only RLCard's plays.
"""

import json
import random
import sys
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

# Imported by name because neither package has type hints.
douzero = import_module("douzero.evaluation.rlcard_agent")
tables = import_module("rlcard.games.doudizhu.utils")
judger = import_module("rlcard.games.doudizhu.judger").DoudizhuJudger

POSITIONS = ("landlord", "landlord_down", "landlord_up")


def numbers(cards: str) -> list[int]:
    return [douzero.RealCard2EnvCard[card] for card in cards]


@cache
def plays_over(cards: str) -> list[str]:
    """Every play in RLCard's tables that beats these cards."""
    kind, weight = tables.CARD_TYPE[0][cards][0]
    if kind == "rocket":
        return []
    to_exceed = {"bomb": -1, "rocket": -1, kind: int(weight)}
    return [
        play
        for answer, least in to_exceed.items()
        for rank, plays in tables.TYPE_CARD[answer].items()
        if int(rank) > least
        for play in plays
    ]


def legal_moves(hand: str, over: str) -> list[list[int]]:
    """In ascending order, so that a seed repeats. The pass is the empty move."""
    if not over:
        return sorted(map(numbers, judger.playable_cards_from_hand(hand)))
    held = [play for play in plays_over(over) if tables.contains_cards(hand, play)]
    return sorted(map(numbers, [*held, ""]))


def choose(query: dict[str, Any]) -> str:
    moves = (move if isinstance(move, str) else move["cards"] for move in query["history"])
    history = ["" if move == "pass" else move for move in moves]
    *_, before_last, last = "", "", *history
    turn = len(history) % len(POSITIONS)
    state = SimpleNamespace(
        player_hand_cards=numbers(query["hand"]),
        legal_actions=legal_moves(query["hand"], last or before_last),
        last_move=numbers(last or before_last),
        last_two_moves=[numbers(last), numbers(before_last)],
        last_pid=POSITIONS[turn - (1 if last else 2)],
    )
    random.seed(query.get("seed", 0))
    chosen = douzero.RLCardAgent(POSITIONS[turn]).act(state)
    return "".join(douzero.EnvCard2RealCard[number] for number in chosen)


def answer(query: dict[str, Any]) -> dict[str, Any]:
    if query["op"] != "play":
        message = "this agent only plays cards: use rules with no auction"
        return {"error": {"code": "unknown_op", "message": message}}
    cards = choose(query)
    return {"move": {"cards": cards} if cards else {"cards": "", "kind": "pass"}}


def main() -> None:
    for line in sys.stdin:
        query = json.loads(line)
        print(json.dumps({"id": query.get("id"), **answer(query)}), flush=True)


if __name__ == "__main__":
    main()
