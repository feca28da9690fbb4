"""The plain values that games, bots and the solver give."""

from typing import Final, Literal, NamedTuple, TypeAlias

from dizhu._native import Move

Action: TypeAlias = Move | int | bool
"""A move; a bid (0 to pass) or a secret double's factor; or whether to double or to open."""

Phase: TypeAlias = Literal["auction", "doubling", "opening", "play", "over"]
Objective: TypeAlias = Literal["points", "win"]

PASS: Final = Move.from_dict({"kind": "pass"})


class Event(NamedTuple):
    """An action that was taken."""

    seat: int
    phase: Phase
    action: Action


class Candidate(NamedTuple):
    """A move, the chance that the seat's side wins after it, and the seat's expected score."""

    move: Move
    win: float
    points: float


class Solution(NamedTuple):
    """The result of open hands. What the `detail` asked for leaves out is `None`."""

    wins: bool
    """Whether the side to move wins."""
    move: Move | None
    """For `detail="move"`: the quickest win, or else the move that holds out longest."""
    winning: list[Move] | None
    """Every winning move."""
    line: list[Move] | None
    """A way that the game can go to its end, in which the winning side never errs."""
