import json
import signal
import threading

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


def endless_match():
    dizhu.arena("normal", "easy", deals=10**9, threads=1)


def endless_decision():
    dizhu.Bot("master", budget=10_000_000).analyze(dizhu.Game("douzero", 1).view())


def endless_query():
    view = dizhu.Game("douzero", 1).view()
    position = {"hand": view.hand, "kitty": view.kitty, "history": []}
    dizhu.query("analyze", bot="master", budget=10_000_000, **position)


@pytest.mark.parametrize("work", [endless_match, endless_decision, endless_query])
def test_long_work_lets_other_threads_run_and_stops_at_ctrl_c(work):
    # The timer is Python code on another thread, so it can only fire if the work lets go of the GIL.
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            work()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)
