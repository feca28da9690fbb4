"""Views as arrays and actions as numbers, the same in every environment. It needs NumPy."""

import operator
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType
from typing import Final, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from dizhu import _native
from dizhu._native import Rules, View
from dizhu.errors import ArgumentError
from dizhu.values import Action

__all__ = ["LAYOUT", "OBSERVATION_SIZE", "ActionSpace", "observe"]

_WIDTHS = dict(_native.observation_layout())

OBSERVATION_SIZE: Final = sum(_WIDTHS.values())

LAYOUT: Final[Mapping[str, slice]] = MappingProxyType(
    {
        name: slice(end - width, end)
        for (name, width), end in zip(_WIDTHS.items(), accumulate(_WIDTHS.values()), strict=True)
    }
)
"""Where each part of an observation lies."""


def observe(view: View) -> NDArray[np.int8]:
    """What the seat knows, as `OBSERVATION_SIZE` zeros and ones."""
    return np.frombuffer(_native.observation(view), np.int8)


class ActionSpace:
    """A number for each action that the rules have. Under `rlcard` the numbers are RLCard's.

    >>> space = ActionSpace("rlcard")
    >>> len(space), space[15], space.index("pass")
    (27472, <Move 33 pair:1:3>, 27471)
    """

    def __init__(self, rules: Rules | str = "standard") -> None:
        self._space = _native.Space(rules)

    @property
    def rules(self) -> Rules:
        return self._space.rules

    def __len__(self) -> int:
        return len(self._space)

    def __getitem__(self, number: SupportsIndex) -> Action:
        """The action with this number."""
        if not 0 <= (index := operator.index(number)) < len(self):
            raise IndexError(f"an action is a number from 0 to {len(self) - 1}, not {index}")
        return self._actions[index]

    def index(self, action: Action | str) -> int:
        """The number of an action, or of the preferred reading of some cards."""
        number = self._space.index(action)
        if number is None:
            raise ArgumentError(f"action: the rules {self.rules} have no {action!r}", "action")
        return number

    def legal(self, view: View) -> NDArray[np.int64]:
        """The numbers of `view.actions()`, in the same order."""
        return np.array(self._space.legal(view), np.int64)

    def mask(self, view: View) -> NDArray[np.int8]:
        """1 for each legal action, and 0 for the others."""
        mask = np.zeros(len(self), np.int8)
        mask[self.legal(view)] = 1
        return mask

    @cached_property
    def cards(self) -> NDArray[np.int8]:
        """A row for each action, with its cards as an observation has a hand."""
        return np.frombuffer(bytes(self._space.cards()), np.int8).reshape(len(self), -1)

    @cached_property
    def _actions(self) -> list[Action]:
        return self._space.actions()

    def __reduce__(self) -> tuple[type["ActionSpace"], tuple[Rules]]:
        return type(self), (self.rules,)
