"""A duplicate match against DouZero, in its own environment and under its own referee."""

import math
import os
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from random import seed as seed_douzero
from typing import Any

from douzero.env.env import deck
from douzero.env.game import GameEnv
from douzero.evaluation.simulation import load_card_play_models

from dizhu.douzero import POSITIONS, Agent
from dizhu.errors import ArgumentError
from dizhu.matches import Estimate, Results
from dizhu.values import Objective

BUILT_IN = ("rlcard", "random")
"""The opponents of DouZero's evaluation that need no weights."""

_Z_95 = statistics.NormalDist().inv_cdf(0.975)
_DEALS_AT_ONCE = 1024


@dataclass(frozen=True)
class Match:
    opponent: str
    """A folder of weights, or one of `BUILT_IN`."""
    level: str
    objective: Objective
    budget: int | None
    seed: int


@cache
def _opponents(opponent: str) -> Any:
    if opponent in BUILT_IN:
        return load_card_play_models(dict.fromkeys(POSITIONS, opponent))
    paths = {position: Path(opponent, f"{position}.ckpt") for position in POSITIONS}
    for path in paths.values():
        if not path.is_file():
            raise ArgumentError(f"there is no file {path}", "opponent")
    return {position: _network(position, path) for position, path in paths.items()}


def _network(position: str, path: Path) -> Any:
    # DouZero imports GitPython for its training logs, and that would insist on the git command.
    os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")
    import torch
    from douzero.evaluation.deep_agent import DeepAgent

    torch.set_num_threads(1)  # The match has a process for each core.
    try:
        weights = torch.load(path, map_location="cpu", weights_only=True)
        agent = DeepAgent(position, path)
    except ImportError:  # DouZero imports its networks only now, and that is not the file's fault.
        raise
    except Exception as error:  # PyTorch has no one exception for a file that is not its own.
        cause = f"{path} is not DouZero's network for {position} ({type(error).__name__})"
        raise ArgumentError(cause, "opponent") from error
    # DouZero leaves a missing layer random without a word, and the match would flatter dizhu.
    if missing := sorted(agent.model.state_dict().keys() - weights.keys()):
        raise ArgumentError(f"{path} has no weights for {missing[0]}", "opponent")
    return agent


def _landlord_score(players: dict[str, Any], cards: Sequence[int]) -> int:
    game = GameEnv(players)
    hands = {position: sorted(cards[:-3][n::3]) for n, position in enumerate(POSITIONS)}
    hands["landlord"] = sorted([*hands["landlord"], *cards[-3:]])
    game.card_play_init({**hands, "three_landlord_cards": sorted(cards[-3:])})
    while not game.game_over:
        game.step()
    return int(game.num_scores["landlord"])


def play_deal(match: Match, index: int) -> tuple[int, int]:
    """Our score as the landlord, and then as the two farmers."""
    chance = Random(f"{match.seed} {index}")
    cards, seed = chance.sample(deck, len(deck)), chance.getrandbits(64)
    seed_douzero(seed)
    agent = Agent(match.level, seed=seed, objective=match.objective, budget=match.budget)
    ours, theirs = dict.fromkeys(POSITIONS, agent), _opponents(match.opponent)
    return (
        _landlord_score({**theirs, "landlord": agent}, cards),
        -_landlord_score({**ours, "landlord": theirs["landlord"]}, cards),
    )


def play(match: Match, deals: int, workers: int) -> Iterator[tuple[int, int]]:
    """The scores of each deal, in order. They do not depend on the number of workers."""
    _opponents(match.opponent)  # Refuses bad weights before any worker starts.
    if workers == 1:
        yield from map(partial(play_deal, match), range(deals))
        return
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        for start in range(0, deals, _DEALS_AT_ONCE):
            indices = range(start, min(start + _DEALS_AT_ONCE, deals))
            yield from pool.map(partial(play_deal, match), indices)


def results(deals: Sequence[Sequence[int]]) -> Results:
    """The games of one deal share their luck, so the intervals are taken over deals."""
    wins = [statistics.fmean(score > 0 for score in deal) for deal in deals]
    points = [statistics.fmean(deal) for deal in deals]
    wp, adp = (
        Estimate(statistics.fmean(each), _Z_95 * statistics.stdev(each) / math.sqrt(len(each)))
        for each in (wins, points)
    )
    return Results(sum(map(len, deals)), wp, adp)
