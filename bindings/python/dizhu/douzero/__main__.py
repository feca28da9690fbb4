"""Plays dizhu against DouZero. Each deal is played twice, with the sides swapped."""

import argparse
import os
import sys
from collections.abc import Callable

from dizhu.douzero import Agent
from dizhu.errors import ArgumentError


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least:,} to {most:,}")
        return int(text)

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m dizhu.douzero", description=__doc__)
    add = parser.add_argument
    add(
        "opponent",
        help="a folder with landlord.ckpt, landlord_down.ckpt and landlord_up.ckpt, "
        "or `rlcard` or `random` for DouZero's baselines, which need no weights",
    )
    add("--bot", default="hard", help="dizhu's level (default: hard)")
    add("--objective", choices=["points", "win"], default="points", help="default: points")
    add("--budget", type=int, help="master's work for each decision")
    add("--deals", type=_whole_number(2, 10_000_000), default=1000, help="default: 1000")
    add("--seed", type=int, default=0, help="fixes the deals (default: 0)")
    cores = min(os.cpu_count() or 1, 8)
    add("--workers", type=_whole_number(1, 256), default=cores, help=f"default: {cores}")
    return parser


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    scores: list[tuple[int, int]] = []
    try:
        from dizhu.douzero import _match as match

        Agent(options.bot, budget=options.budget)
        contest = match.Match(
            options.opponent, options.bot, options.objective, options.budget, options.seed
        )
        for deal in match.play(contest, options.deals, options.workers):
            scores.append(deal)
            if sys.stderr.isatty():
                print(f"{len(scores):,} of {options.deals:,} deals", end="\r", file=sys.stderr)
    except ArgumentError as error:
        parser.error(str(error))
    except ImportError as error:
        parser.error(f"{error}: the match needs `pip install douzero gitpython`")
    except KeyboardInterrupt:
        if len(scores) < 2:
            sys.exit(1)
    print(f"dizhu's {options.bot} vs {options.opponent}, {len(scores):,} deals")
    print("overall:    ", match.results(scores))
    print("as landlord:", match.results([deal[:1] for deal in scores]))
    print("as farmer:  ", match.results([deal[1:] for deal in scores]))
    sys.exit(len(scores) < options.deals)


if __name__ == "__main__":
    main()
