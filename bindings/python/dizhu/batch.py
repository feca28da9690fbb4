"""Many games at once, as NumPy arrays."""

import random
from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dizhu import _native
from dizhu._native import Bot, Game, Rules
from dizhu.encoding import OBSERVATION_SIZE, ActionSpace
from dizhu.errors import ArgumentError

__all__ = ["BatchEnv", "Step"]


class Step(NamedTuple):
    """Every game as the seat to act sees it. The arrays are new each time, and the caller's."""

    observations: NDArray[np.int8]
    """A row for each game."""
    seats: NDArray[np.int64]
    """The seat to act in each game."""
    legal: NDArray[np.int64]
    """The legal actions of all the games, end to end."""
    offsets: NDArray[np.int64]
    """Game `n` may take `legal[offsets[n] : offsets[n + 1]]`."""
    rewards: NDArray[np.float32]
    """For each game, the scores by seat if it has just ended, and otherwise zeros."""
    done: NDArray[np.bool_]
    """Which games have just ended. The other fields already show the next deal in their place."""


class BatchEnv:
    """`games` games, which each take one action a step. A game that ends is dealt again at once.

    >>> env = BatchEnv(8, rules="douzero", seed=1)
    >>> step = env.reset()
    >>> step = env.step(step.legal[step.offsets[:-1]])
    >>> step.seats.tolist()
    [1, 1, 1, 1, 1, 1, 1, 1]
    """

    def __init__(
        self, games: int, rules: Rules | str = "standard", seed: int | None = None
    ) -> None:
        self.actions = ActionSpace(rules)
        self._games, self._first_seed = games, seed
        self._seeds = random.Random()
        self._batch = self._deal(seed)

    def __len__(self) -> int:
        return self._games

    def reset(self, seed: int | None = None) -> Step:
        """Deals every game afresh. A seed fixes all the deals from here on, past later resets."""
        seed = self._first_seed if seed is None else seed
        self._batch, self._first_seed = self._deal(seed), None
        if seed is not None:
            self._seeds.seed(int(seed))
        return self._look()

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action's number for each game. If any is refused, no game changes."""
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            found = f"{numbers.dtype} of shape {numbers.shape}"
            raise ArgumentError(f"actions: must be one row of integers, not {found}", "actions")
        self._batch.step(numbers.astype(np.int64, copy=False).tobytes())
        return self._look()

    def ask(self, bot: Bot, games: Iterable[SupportsIndex] | None = None) -> NDArray[np.int64]:
        """What a bot would do in each of these games, by default in all.

        `games` are indices, or a mask with a boolean for each game.
        """
        indices = list(range(len(self)) if games is None else games)
        if np.asarray(indices).dtype == np.bool_:
            if len(indices) != len(self):
                raise ArgumentError(f"games: a mask must have {len(self)} entries", "games")
            indices = [index for index, chosen in enumerate(indices) if chosen]
        return np.frombuffer(self._batch.ask(bot, indices), np.int64)

    def game(self, index: SupportsIndex) -> Game:
        """A copy of one game."""
        return self._batch.game(index)

    def _deal(self, seed: int | None) -> _native.Batch:
        seed = self._seeds.getrandbits(64) if seed is None else seed
        return _native.Batch(self.actions._space, self._games, seed)

    def _look(self) -> Step:
        observations, seats, legal, offsets, rewards, done = self._batch.arrays()
        return Step(
            np.frombuffer(observations, np.int8).reshape(-1, OBSERVATION_SIZE),
            np.frombuffer(seats, np.int64),
            np.frombuffer(legal, np.int64),
            np.frombuffer(offsets, np.int64),
            np.frombuffer(rewards, np.float32).reshape(len(self), -1),
            np.frombuffer(done, np.bool_),
        )
