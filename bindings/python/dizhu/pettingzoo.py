"""The game as a PettingZoo environment, in which the agents take turns."""

import random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from dizhu._native import Game, Rules
from dizhu.encoding import OBSERVATION_SIZE, ActionSpace, observe
from dizhu.errors import ArgumentError

__all__ = ["DouDizhuEnv", "env", "raw_env"]


def env(rules: Rules | str = "standard", render_mode: str | None = None) -> AECEnv:
    """The environment, wrapped to refuse calls that come before `reset`."""
    return OrderEnforcingWrapper(DouDizhuEnv(rules, render_mode))


class DouDizhuEnv(AECEnv):
    """`player_0` to `player_2` are the seats, and the rewards are their scores at the end.

    An illegal action raises `IllegalPlayError` and changes nothing.
    """

    game: Game
    """The referee, from the first `reset`. It shows every hand."""

    def __init__(self, rules: Rules | str = "standard", render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {
            "name": "dizhu_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if render_mode not in (None, "ansi", "human"):
            raise ArgumentError("render_mode: must be ansi, human or None", "render_mode")
        self.render_mode = render_mode
        self.actions = ActionSpace(rules)
        self.possible_agents = [f"player_{seat}" for seat in range(3)]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = random.Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals as `Game` does for this seed, which also fixes the deals of later resets."""
        self.game = Game(self.actions.rules, self._seeds.getrandbits(64) if seed is None else seed)
        if seed is not None:
            self._seeds.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.truncations = dict.fromkeys(self.agents, False)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self._follow_game()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        view = self.game.view(self.possible_agents.index(agent))
        return {"observation": observe(view), "action_mask": self.actions.mask(view)}

    def step(self, action: SupportsIndex | None) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ArgumentError("action: None is only for an agent whose game is over", "action")
        self.game.apply(self.actions[action])
        self._follow_game()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The record so far: `ansi` returns it, and `human` prints it."""
        if self.render_mode == "human":
            print(self.game.record(), end="\n\n")
        return self.game.record() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_game(self) -> None:
        self.agent_selection = self.possible_agents[self.game.turn or 0]
        self.rewards = dict(zip(self.agents, self.game.scores, strict=True))
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)


raw_env = DouDizhuEnv
