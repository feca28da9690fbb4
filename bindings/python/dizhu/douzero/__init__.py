"""A bot for the environment of the `douzero` package. `python -m dizhu.douzero` holds a match."""

from collections.abc import Sequence
from typing import Any

from dizhu._guest import Guest, Turn
from dizhu._native import Hand
from dizhu.values import Objective

__all__ = ["POSITIONS", "Agent"]

POSITIONS = ("landlord", "landlord_down", "landlord_up")
"""DouZero's names for the roles, in the order of play."""


class Agent:
    """Plays any position. It does not read the other hands, which an infoset also holds."""

    def __init__(
        self,
        level: str = "hard",
        *,
        seed: int = 0,
        objective: Objective = "points",
        budget: int | None = None,
    ) -> None:
        self._guest = Guest("douzero", level, objective, seed, budget)

    def act(self, infoset: Any) -> list[int]:
        """One of `infoset.legal_actions`."""
        legal: dict[str, list[int]] = {_ranks(move): move for move in infoset.legal_actions}
        turn = Turn(
            hand=_ranks(infoset.player_hand_cards),
            history=[_ranks(move) for move in infoset.card_play_action_seq],
            kitty_left=_ranks(infoset.three_landlord_cards),
            cards_left=[infoset.num_cards_left_dict[position] for position in POSITIONS],
            legal=list(legal),
        )
        return legal[self._guest.choose(turn)]


def _ranks(numbers: Sequence[int]) -> str:
    return str(Hand(numbers, notation="douzero"))
