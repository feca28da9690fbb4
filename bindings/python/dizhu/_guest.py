"""A bot at another program's table, whose referee does not always agree with ours."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

from dizhu._native import Bot
from dizhu.engine import query
from dizhu.errors import IllegalPlayError, ImpossiblePositionError
from dizhu.values import Objective

ROLES = ("landlord", "down", "up")
KITTY_SIZE = 3


@dataclass(frozen=True)
class Turn:
    """What the seat to act can see. Cards are ranks in ascending order, and a pass is none."""

    hand: str
    history: Sequence[str]
    """Every move, from the landlord's first."""
    kitty_left: str
    """The cards of the kitty that the landlord is known still to hold."""
    cards_left: Sequence[int]
    """By role."""
    legal: Sequence[str]
    """The moves that the table's own referee allows."""


class Guest:
    """Always chooses one of `Turn.legal`."""

    def __init__(
        self, rules: str, level: str, objective: Objective, seed: int, budget: int | None
    ) -> None:
        Bot(level, objective=objective, seed=seed, budget=budget)  # Refuses bad options at once.
        self._options = {"rules": rules, "bot": level, "objective": objective}
        self._limit = {} if budget is None else {"budget": budget}
        self._seeds = random.Random(int(seed))

    def choose(self, turn: Turn) -> str:
        if len(turn.legal) == 1:
            return turn.legal[0]
        move = next((move for move in self._moves(turn) if move in turn.legal), turn.legal[0])
        # Going out is better than a pass, even by a play that only the other referee allows.
        return turn.hand if not move and turn.hand in turn.legal else move

    def _moves(self, turn: Turn) -> Iterator[str]:
        """The bot's choice, and in case that is not allowed, all the moves from best to worst."""
        fields = {
            **self._options,
            **self._limit,
            "hand": turn.hand,
            "seed": self._seeds.getrandbits(32),
        }
        for position in _positions(turn):
            try:
                move = query("play", **fields, **position)["move"]
            except (IllegalPlayError, ImpossiblePositionError):
                continue
            yield move["cards"]
            for candidate in query("analyze", **fields, **position)["candidates"]:
                yield candidate["move"]["cards"]
            return
        raise ImpossiblePositionError(f"no game can have come to this: {turn}")


def _positions(turn: Turn) -> Iterator[dict[str, Any]]:
    """Ways to tell the engine of the turn, from the fullest to one that has no history to refuse."""
    for kitty in _kitties(turn.kitty_left, "".join(turn.history[:: len(ROLES)])):
        yield {"kitty": kitty, "history": turn.history}
    now = len(turn.history)
    snapshot = {
        "role": ROLES[now % len(ROLES)],
        "cards_left": dict(zip(ROLES, turn.cards_left, strict=True)),
        "seen": "".join(turn.history),
    }
    for index in range(max(now - 2, 0), now):
        if turn.history[index]:
            snapshot |= {"over": turn.history[index], "over_by": ROLES[index % len(ROLES)]}
    yield snapshot


def _kitties(left: str, played: str) -> Iterator[str]:
    """What the kitty may have been. Both tables strike cards from it as the landlord plays."""
    gone = sorted(played, key=lambda rank: rank not in left)[: KITTY_SIZE - len(left)]
    # RLCard strikes out every copy of a rank when one is played.
    unknown = KITTY_SIZE - len(left) - len(gone)
    for copies in combinations_with_replacement(sorted(set(gone)), unknown):
        yield "".join([left, *gone, *copies])
