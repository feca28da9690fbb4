"""A game server's part, over HTTP: it deals, and dizhu bids, plays and referees.

dizhu serve --api-only
python http_referee.py http://127.0.0.1:1991
"""

import json
import random
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen


def ask(op: str, **query: object) -> Any:
    try:
        with urlopen(f"{sys.argv[1]}/api/v1/{op}", json.dumps(query).encode()) as response:
            return json.load(response)
    except HTTPError as failure:
        sys.exit(json.load(failure)["error"]["message"])


deck = [*"3456789TJQKA2" * 4, "B", "R"]
random.shuffle(deck)
hands = [deck[:17], deck[17:34], deck[34:51]]
kitty = "".join(deck[51:])
deal = {"hands": ["".join(hand) for hand in hands], "kitty": kitty, "first_bidder": 0}
bids: list[int] = []
history: list[dict[str, Any]] = []

# `replay` is the referee: it checks every action so far, and says what comes next.
while not (game := ask("replay", **deal, bids=bids, history=history))["finished"]:
    seat = game["turn"]
    if game["phase"] == "auction":
        bids.append(ask("bid", hand="".join(hands[seat]), bids=bids)["bid"])
        print(f"seat {seat} bids {bids[-1]}")
        continue
    if not history:
        hands[seat] += kitty
    move = ask("play", hand="".join(hands[seat]), kitty=kitty, bids=bids, history=history)["move"]
    history.append(move)
    for card in move["cards"]:
        hands[seat].remove(card)
    print(f"seat {seat} plays {move['cards'] or 'nothing'}")

print("scores:", game["scores"])
