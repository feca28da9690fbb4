"""The engine protocol, and the solver and the review, which go through it."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from dizhu import _native, errors
from dizhu._native import Game, Hand, Move, Rules, VariantGame
from dizhu.values import Objective, Solution

_EXCEPTIONS: dict[str, type[errors.DizhuError]] = {
    "bad_json": errors.ArgumentError,
    "unknown_op": errors.ArgumentError,
    "bad_field": errors.ArgumentError,
    "too_large": errors.ArgumentError,
    "bad_cards": errors.CardsError,
    "ambiguous_cards": errors.AmbiguousCardsError,
    "illegal_play": errors.IllegalPlayError,
    "impossible_position": errors.ImpossiblePositionError,
    "limit": errors.LimitError,
}


def answer(query: str | bytes) -> str:
    """The line that `dizhu engine` writes for this one. A failure is an answer too."""
    return _native.answer(query.encode(errors="surrogatepass") if isinstance(query, str) else query)


def query(op: str, **fields: object) -> dict[str, Any]:
    """Asks the engine, and raises its failure. A field may hold a `Hand`, a `Move` or `Rules`.

    >>> query("beats", play="3333", over="22")
    {'beats': True}
    """
    result: dict[str, Any] = json.loads(answer(json.dumps({"op": op, **fields}, default=_plain)))
    if error := result.get("error"):
        raise _EXCEPTIONS.get(error["code"], errors.DizhuError)(error["message"], error["field"])
    return result


def solve(
    hands: Sequence[Hand | str],
    *,
    over: Move | Hand | str | None = None,
    over_by: int | None = None,
    landlord: int | None = None,
    turn: int | None = None,
    rules: Rules | str = "standard",
    detail: Literal["verdict", "move", "full"] = "full",
    budget: int | None = None,
    time_limit_ms: int | None = None,
) -> Solution:
    """The exact result of two or three open hands. Of two, the first moves.

    `over` is the play to beat. Three hands also take the seats `landlord`, `turn` and `over_by`.
    Past `budget` positions or `time_limit_ms`, this raises `LimitError`.

    >>> solve(["3AA", "KK"], over="44").winning
    [<Move AA pair:1:A>]
    """
    result = query(
        "solve",
        hands=hands,
        over=over,
        over_by=over_by,
        landlord=landlord,
        turn=turn,
        rules=rules,
        detail=detail,
        budget=budget,
        time_limit_ms=time_limit_ms,
    )
    move = Move.from_dict(result["move"]) if result.get("move") else None
    winning, line = (
        [Move.from_dict(each) for each in result[name]] if name in result else None
        for name in ("winning", "line")
    )
    return Solution(result["wins"], move, winning, line)


def review(
    game: Game | VariantGame | str,
    *,
    seat: int | None = None,
    objective: Objective = "points",
    seed: int = 0,
    budget: int | None = None,
    time_limit_ms: int | None = None,
) -> dict[str, Any]:
    """Grades each decision of a game or a record. The result is the engine's answer to `review`."""
    game = game if isinstance(game, Game | VariantGame) else VariantGame.from_record(game)
    return query(
        "review",
        record=json.loads(game.to_json()),
        seat=seat,
        objective=objective,
        seed=seed,
        budget=budget,
        time_limit_ms=time_limit_ms,
    )


def _plain(value: object) -> object:
    if isinstance(value, Hand | Rules):
        return str(value)
    if isinstance(value, Move):
        return value.to_dict()
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return value.tolist()
    raise TypeError(f"a query cannot hold a {type(value).__name__}")
