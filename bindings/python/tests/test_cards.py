import itertools
import pickle

import numpy as np
import pytest

import dizhu
from dizhu import PASS, Hand, Move, Rules


@pytest.mark.parametrize(
    ("cards", "notation"),
    [
        ("小王 １０，３ 3", "common"),
        (["♠3", "♥3", "10", "b"], "common"),
        (Hand("33TB"), "common"),
        ("33TX", "douzero"),
        ([20, 10, 3, 3], "douzero"),
        (np.array([0, 1, 28, 52]), "ids"),
    ],
)
def test_a_hand_is_read_however_it_is_written(cards, notation):
    assert str(Hand(cards, notation=notation)) == "33TB"


def test_a_hand_is_a_multiset():
    hand = Hand("3345B")
    assert (len(hand), list(hand), hand.count("3")) == (5, ["3", "3", "4", "5", "B"], 2)
    assert hand.counts == (2, 1, 1, *[0] * 10, 1, 0)
    assert "53" in hand and "333" not in hand
    assert hand - "43" + Hand("R") == Hand("35BR")
    assert ("R" + hand, "33345B" - hand) == ("3345BR", "3")
    assert not Hand()


def test_hands_and_moves_stand_for_their_text_as_keys():
    assert {"33": 1}[Hand("33")] == {"33": 1}[Rules().classify("33")] == {PASS: 1}["pass"]
    assert Hand("34") != "43" and Hand("3") != 3


@pytest.mark.parametrize(
    ("mistake", "exception", "words"),
    [
        (lambda: Hand("X"), dizhu.AmbiguousCardsError, "X"),
        (lambda: Hand("33333"), dizhu.CardsError, "3"),
        (lambda: Hand([3, 4]), dizhu.CardsError, "notation"),
        (lambda: Hand(itertools.repeat(3), notation="douzero"), dizhu.CardsError, "3"),
        (lambda: Hand(b"\x03", notation="douzero"), TypeError, "bytes"),
        (lambda: Hand("3", notation="x"), dizhu.ArgumentError, "douzero"),
        (lambda: Hand("B") + "B", dizhu.CardsError, "too many of B"),
        (lambda: Hand("34") - "45", dizhu.ArgumentError, "missing 5"),
        (lambda: Rules("poker"), dizhu.ArgumentError, "no preset"),
        (lambda: Rules(springz=False), dizhu.ArgumentError, "no switch"),
        (lambda: Rules(preset="casual"), dizhu.ArgumentError, "preset first"),
        (lambda: Rules(cap=0), dizhu.ArgumentError, "cap"),
        (lambda: Rules().moves(33), TypeError, "not int"),
        (lambda: Rules().classify("34568"), dizhu.IllegalPlayError, "skip a rank"),
        (lambda: Move.from_dict({"bid": 1}), dizhu.ArgumentError, "cards"),
    ],
)
def test_a_mistake_raises_an_exception_that_names_it(mistake, exception, words):
    with pytest.raises(exception, match=words):
        mistake()


def test_switches_change_a_preset():
    rules = Rules("casual", cap=16, banned=["four_solos"])
    assert rules == Rules("casual,cap=16,banned=four_solos") != Rules("casual")
    assert rules.switches["cap"] == 16
    assert Rules.presets()[0] == "standard"


def test_a_move_keeps_its_reading():
    rules = Rules("casual")
    plane, high, low = rules.readings("333444555666")
    assert (plane.kind, plane.length, plane.rank) == ("plane", 4, "3")
    assert high.beats(low) and not plane.beats(low) and high != low
    assert rules.beats("333444555666", low)
    assert Move.from_dict(low.to_dict()) == low


def test_a_move_from_other_rules_is_checked():
    with pytest.raises(dizhu.IllegalPlayError):
        Rules().beats("4444", Rules("casual").classify("3333BR"))


def test_moves_and_splits_are_the_engines():
    rules, hand = Rules("botzone"), "33334444556789TJQKBR"
    for moves, answer in [
        (rules.moves(hand), dizhu.query("moves", hand=hand, rules=rules)["moves"]),
        (rules.moves(hand, "44"), dizhu.query("moves", hand=hand, over="44", rules=rules)["moves"]),
        (rules.split(hand), dizhu.query("split", hand=hand, rules=rules)["plays"]),
    ]:
        assert [move.to_dict() for move in moves] == answer != []


@pytest.mark.parametrize(
    "value", [Hand("33B"), PASS, Rules("casual").readings("333444555666")[2], Rules(cap=4)]
)
def test_values_survive_pickle(value):
    assert pickle.loads(pickle.dumps(value)) == value


def test_an_exception_survives_pickle():
    with pytest.raises(dizhu.ArgumentError) as caught:
        Rules("poker")
    again = pickle.loads(pickle.dumps(caught.value))
    assert (type(again), str(again), again.field) == (caught.type, str(caught.value), "rules")
