"""A game server's part, over HTTP: it deals, and dizhu bids, plays and referees.

dizhu serve --api-only
python http_referee.py http://127.0.0.1:1991 [VARIANT]
"""

import json
import random
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

RANKS = "3456789TJQKA2"
DECK = RANKS * 4 + "BR"
# The deck, the seats, the sizes of a hand and of the kitty, and how many ranks are wild.
VARIANTS = {
    "classic": (DECK, 3, 17, 3, 0),
    "wild": (DECK, 3, 17, 3, 1),
    "double_wild": (DECK, 3, 17, 3, 2),
    "two_player": (DECK.replace("34", ""), 2, 17, 3, 0),
    "four_player": (DECK * 2, 4, 25, 8, 0),
}


def ask(op: str, **query: object) -> Any:
    try:
        with urlopen(f"{sys.argv[1]}/api/v1/{op}", json.dumps(query).encode()) as response:
            return json.load(response)
    except HTTPError as failure:
        sys.exit(json.load(failure)["error"]["message"])


variant = sys.argv[2] if len(sys.argv) > 2 else "classic"
cards, seats, hand_size, kitty_size, wild_ranks = VARIANTS[variant]
deck = random.sample(cards, len(cards))
hands = [[deck.pop() for _ in range(hand_size)] for _ in range(seats)]
kitty = "".join(deck[:kitty_size])
wilds = "".join(random.sample(RANKS, wild_ranks))
deal = {"hands": ["".join(hand) for hand in hands], "kitty": kitty, "wilds": wilds}
bids: list[int] = []
history: list[dict[str, Any]] = []
table = {"variant": variant, "rules": "standard", "first_bidder": 0, "bids": bids}

# `replay` is the referee: it checks every action so far, and says what comes next.
while not (game := ask("replay", **table, **deal, history=history))["finished"]:
    seat = game["turn"]
    if game["phase"] == "auction":
        # The last wild rank is shown only when the auction ends.
        bid = ask("bid", **table, bot="normal", hand="".join(hands[seat]), wilds=wilds[:-1])
        bids.append(bid["bid"])
        print(f"seat {seat} bids {bids[-1]}")
        continue
    if not history:
        hands[seat] += kitty
    # Of four players, the farmers never see the kitty.
    seen = {"wilds": wilds, "kitty": kitty if seats < 4 else None, "history": history}
    move = ask("play", **table, **seen, bot="normal", hand="".join(hands[seat]))["move"]
    history.append(move)
    for card in move["cards"]:
        hands[seat].remove(card)
    print(f"seat {seat} plays {move['cards'] or 'nothing'}")

for cause in game["stakes"]["causes"]:
    print(f"{cause['kind']} multiplies the stake by {cause['factor']}")
print("scores:", game["scores"])
