import functools
import json
import signal
import threading
import time

import numpy as np
import pytest

import dizhu

FULL_HANDS = ["3456789TJQKA23579", "3456789TJQKA2468T"]


def test_a_query_takes_our_values_and_numpys():
    over = dizhu.Rules().classify("KK")
    answer = dizhu.query("moves", hand=np.array([3, 17, 17]), over=over, notation="douzero")
    assert [move["cards"] for move in answer["moves"]] == ["22"]


@pytest.mark.parametrize(
    ("op", "fields", "exception", "field"),
    [
        ("shuffle", {}, dizhu.ArgumentError, "op"),
        ("moves", {"hnad": "3"}, dizhu.ArgumentError, "hnad"),
        ("moves", {"hand": "3" * 70_000}, dizhu.ArgumentError, None),
        ("moves", {"hand": "33333"}, dizhu.CardsError, "hand"),
        ("moves", {"hand": "X"}, dizhu.AmbiguousCardsError, "hand"),
        ("beats", {"play": "34", "over": "5"}, dizhu.IllegalPlayError, "play"),
        ("bid", {"hand": "34"}, dizhu.ImpossiblePositionError, "hand"),
        ("solve", {"hands": FULL_HANDS, "budget": 1}, dizhu.LimitError, "budget"),
    ],
)
def test_each_failure_has_its_exception(op, fields, exception, field):
    with pytest.raises(dizhu.DizhuError) as caught:
        dizhu.query(op, **fields)
    assert (caught.type, caught.value.field) == (exception, field)


def test_a_line_that_is_not_text_is_answered():
    for line in [b"\xff", '"\ud800"']:
        assert json.loads(dizhu.answer(line))["error"]["code"] == "bad_json"


def test_a_solution_has_moves_as_far_as_they_are_asked_for():
    assert dizhu.solve(["3AA", "KK"], over="44") == (True, None, ["AA"], ["AA", "pass", "3"])
    assert dizhu.solve(["3AA", "KK"], over="44", detail="move") == (True, "AA", None, None)
    assert dizhu.solve(["3", "4", "5"], turn=1, detail="verdict") == (True, None, None, None)


def test_a_review_covers_a_game_or_its_record(dealt):
    game = dealt("douzero")
    for move in ["2", "3333", "pass", "pass", "9TJQQQKKKAAA", "pass", "pass", "2"]:
        game.apply(move)
    review = dizhu.review(game, seat=1, budget=1)
    assert {decision["seat"] for decision in review["decisions"]} == {1}
    assert review == dizhu.review(game.record(), seat=1, budget=1)
    with pytest.raises(dizhu.RecordError):
        dizhu.review("no record")


def ask_master(view, **limits):
    position = {"hand": view.hand, "kitty": view.kitty, "history": []}
    dizhu.query("analyze", bot="master", budget=10_000_000, **position, **limits)


@functools.cache
def close_call():
    """A lead that master takes long over. It stops early where one move is clearly best."""
    for seed in range(100):
        view, started = dizhu.Game("douzero", seed).view(), time.monotonic()
        ask_master(view, time_limit_ms=600)
        if time.monotonic() - started >= 0.6:
            return view
    raise AssertionError("every search ended at once")


def endless_match(_):
    dizhu.arena("normal", "easy", deals=10**9, threads=1)


def endless_decision(view):
    dizhu.Bot("master", budget=10_000_000).analyze(view)


@pytest.mark.parametrize("work", [endless_match, endless_decision, ask_master])
def test_long_work_lets_other_threads_run_and_stops_at_ctrl_c(work):
    view = close_call()
    # The timer is Python code on another thread, so it can only fire if the work lets go of the GIL.
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            work(view)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)
