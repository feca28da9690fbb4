"""The least that a Botzone bot can be: it never bids, and plays only single cards.

dizhu arena "botzone:python botzone_bot.py" easy --rules botzone2 --deals 10
"""

import json
import sys
from typing import Any


def rank(card: int) -> int:
    return card // 4 if card < 52 else card


def respond(requests: list[Any], responses: list[Any]) -> int | list[int]:
    if "history" not in requests[-1]:
        return 0
    first = next(request for request in requests if "history" in request)
    hand = set(first["own"])
    if first["history"] == [[], []]:
        hand.update(first["publiccard"])
    for response in responses:
        if isinstance(response, list):
            hand.difference_update(response)
    two_back, previous = requests[-1]["history"]
    over = previous or two_back
    higher = [card for card in sorted(hand) if not over or rank(card) > rank(over[0])]
    return higher[:1] if len(over) <= 1 else []


turn = json.load(sys.stdin)
print(json.dumps({"response": respond(turn["requests"], turn["responses"])}))
