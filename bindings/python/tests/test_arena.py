import pytest

import dizhu
from dizhu import Bot, arena


@pytest.mark.parametrize("threads", [1, 3])
def test_a_policy_scores_exactly_as_the_bot_that_it_asks(threads):
    asked = arena(Bot("normal").decide, "easy", deals=10, rules="casual", threads=threads)
    direct = arena(Bot("normal"), "easy", deals=10, rules="casual")
    assert asked.overall.games == 60
    assert (asked.overall, asked.landlord) == (direct.overall, direct.landlord)
    assert asked.players[0].decisions == direct.players[0].decisions > 0


@pytest.mark.parametrize(
    ("answer", "words"), [("33333", "3"), ("3456", "five|5"), (None, "NoneType"), (2, "cards")]
)
def test_a_policy_that_answers_no_legal_action_forfeits(answer, words):
    def stubborn(view):
        return answer

    report = arena(stubborn, "easy", deals=3, rules="douzero")
    assert (report.overall.wp.mean, report.players[0].forfeits) == (0, 6)
    assert any(word in report.players[0].first_forfeit for word in words.split("|"))
    assert "stubborn forfeited 6" in str(report)


def test_a_policys_exception_ends_the_match_and_keeps_its_traceback():
    def broken(view):
        return {}["key"]

    with pytest.raises(KeyError) as caught:
        arena("easy", broken, deals=10**9, threads=2)
    assert caught.traceback[-1].name == "broken"


def test_a_sequential_test_stops_early():
    report = arena("normal", "random", deals=10**6, rules="douzero", sprt="wp:0.5:0.6")
    assert report.verdict == "high" and report.deals < 1000


@pytest.mark.parametrize(
    ("options", "exception", "words"),
    [
        ({"first": "godlike"}, dizhu.ArgumentError, "first: `godlike` is not a bot"),
        ({"first": 3}, TypeError, "not int"),
        ({"first": "exec:no-such-program-anywhere"}, OSError, "cannot start"),
        ({"deals": 0}, dizhu.ArgumentError, "deals"),
        ({"threads": 0}, dizhu.ArgumentError, "threads"),
        ({"timeout": float("nan")}, dizhu.ArgumentError, "timeout"),
        ({"sprt": "wp"}, dizhu.ArgumentError, "sprt"),
    ],
)
def test_bad_conditions_are_named(options, exception, words):
    with pytest.raises(exception, match=words):
        arena(**{"first": "easy", "second": "easy", **options})
