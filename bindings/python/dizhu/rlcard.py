"""A bot for the `doudizhu` environment of the `rlcard` package."""

from collections.abc import Mapping
from typing import Any

from dizhu._guest import Guest, Turn
from dizhu.values import Objective

__all__ = ["Agent"]


class Agent:
    """Plays any seat. It plays for the win, which is all that RLCard scores."""

    use_raw = True

    def __init__(
        self,
        level: str = "hard",
        *,
        seed: int = 0,
        objective: Objective = "win",
        budget: int | None = None,
    ) -> None:
        self._guest = Guest("rlcard", level, objective, seed, budget)

    def step(self, state: Mapping[str, Any]) -> str:
        """One of `state["raw_legal_actions"]`."""
        seen = state["raw_obs"]
        counts, landlord = seen["num_cards_left"], seen["landlord"]
        turn = Turn(
            hand=seen["current_hand"],
            history=[_cards(move) for _, move in seen["trace"]],
            kitty_left=seen["seen_cards"],
            cards_left=[*counts[landlord:], *counts[:landlord]],
            legal=[_cards(move) for move in state["raw_legal_actions"]],
        )
        return self._guest.choose(turn) or "pass"

    def eval_step(self, state: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        """As `step`, with the empty notes that RLCard expects."""
        return self.step(state), {}


def _cards(move: str) -> str:
    return "" if move == "pass" else move
