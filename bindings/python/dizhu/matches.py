"""The arena: every deal is played again with the sides swapped, so that luck cancels out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from dizhu import _native
from dizhu._native import Bot, Hand, Rules, View
from dizhu.values import Action

Policy: TypeAlias = Callable[[View], Action | Hand | str]
"""A function from what a seat sees to what it does."""


class Estimate(NamedTuple):
    """A mean, and half the width of its 95% interval."""

    mean: float
    margin: float

    def __str__(self) -> str:
        return f"{self.mean:.3f} ±{self.margin:.3f}"


@dataclass(frozen=True)
class Results:
    """How the first player did in some games."""

    games: int
    wp: Estimate
    """The share of games won."""
    adp: Estimate
    """The mean score of a game."""

    def __str__(self) -> str:
        return f"{self.games:,} games, WP {self.wp}, ADP {self.adp}"


@dataclass(frozen=True)
class Conduct:
    """How a player behaved."""

    name: str
    decisions: int
    seconds_per_decision: float
    forfeits: int
    """The games that it lost by an illegal action or, as an outside program, by failing."""
    first_forfeit: str | None
    """What went wrong the first time."""


@dataclass(frozen=True)
class Report:
    """The result of a match, from the first player's side."""

    players: tuple[Conduct, Conduct]
    deals: int
    overall: Results
    landlord: Results
    farmer: Results
    verdict: str | None
    """`"low"`, `"high"` or `"undecided"`, if there was a sequential test."""

    def __str__(self) -> str:
        first, second = self.players
        lines = [
            f"{first.name} vs {second.name}, {self.deals:,} deals",
            f"overall:     {self.overall}",
            f"as landlord: {self.landlord}",
            f"as farmer:   {self.farmer}",
        ]
        lines += [f"verdict:     {self.verdict}"] if self.verdict else []
        lines += [
            f"{player.name} forfeited {player.forfeits:,}, first by: {player.first_forfeit}"
            for player in self.players
            if player.forfeits
        ]
        return "\n".join(lines)


def arena(
    first: Policy | Bot | str,
    second: Policy | Bot | str,
    *,
    deals: int = 1000,
    rules: Rules | str = "standard",
    seed: int = 0,
    threads: int | None = None,
    sprt: str | None = None,
    timeout: float = 10.0,
) -> Report:
    """Plays a match between policies, bots, or players written as for `dizhu arena`.

    A policy that answers with no legal action forfeits that game. One that raises ends the match
    with its exception. It is called on the match's own threads, of which there is by default one,
    or one for each core if no policy plays. `timeout` is for outside programs only.

    >>> arena(lambda view: view.actions()[-1], "normal", deals=10, rules="douzero").overall.games
    20
    """
    conditions = {"deals": deals, "seed": seed, "sprt": sprt, "timeout": timeout}
    return _match(first, second, threads, game=rules, is_classic=True, **conditions)


def _match(first: object, second: object, threads: int | None, **conditions: object) -> Report:
    if threads is None and (callable(first) or callable(second)):
        threads = 1
    conditions["threads"] = threads
    report = _native.play_match([(_name(first), first), (_name(second), second)], conditions)
    return Report(
        players=(_conduct(report["players"][0]), _conduct(report["players"][1])),
        deals=report["deals"],
        overall=_results(report["overall"]),
        landlord=_results(report["landlord"]),
        farmer=_results(report["farmer"]),
        verdict=report["sprt"] and report["sprt"]["verdict"],
    )


def _name(player: object) -> str:
    if isinstance(player, str):
        return player
    if isinstance(player, Bot):
        return player.level
    if not callable(player):
        raise TypeError(f"a player is a function, a Bot or a str, not {type(player).__name__}")
    return str(getattr(player, "__name__", type(player).__name__))


def _results(results: dict[str, Any]) -> Results:
    # JSON has null for a figure that too few games leave unknown.
    wp, adp = (
        Estimate(*(float("nan" if x is None else x) for x in (each["mean"], each["margin"])))
        for each in (results["wp"], results["adp"])
    )
    return Results(results["games"], wp, adp)


def _conduct(player: dict[str, Any]) -> Conduct:
    counts = dict(player["forfeits"])
    first = counts.pop("first")
    return Conduct(
        player["name"],
        player["decisions"],
        player["seconds_per_decision"],
        sum(counts.values()),
        first,
    )
