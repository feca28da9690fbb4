import pickle

import pytest

import dizhu
from dizhu import PASS, Bot, Hand, Move
from dizhu.variant import Game, Setup, View, arena

HANDS = ["5555666777888QKA2", "33339TJQQQKKKAAA2", "4444678999TTTJJJ2"]


def after(game, *actions):
    for action in actions:
        game.apply(action)
    return game


@pytest.mark.parametrize("rules", [None, "app", "competition"])
@pytest.mark.parametrize("name", Setup.variants())
def test_bots_finish_a_game_that_survives_its_record_and_pickle(name, rules):
    setup = Setup(name, "clumped", rules)
    for bot in Bot("random"), Bot("normal"):
        game = Game(setup, seed=5)
        while not game.is_over:
            action = bot.decide(game.view())
            assert action in game.actions()
            game.apply(action)
        assert (len(game.scores), sum(game.scores)) == (setup.seats, 0)
        assert Game.from_record(game.record("zh")).history == game.history
        values = [game, setup, game.history, game.deal, game.view(0).plays]
        assert pickle.loads(pickle.dumps(values)) == values


def test_a_wild_rank_is_hidden_until_the_auction_ends_and_then_makes_a_soft_bomb():
    game = Game.from_deal(Setup("wild", rules="standard"), HANDS, "2BR", wilds="7")
    assert (game.view(0).wilds, game.deal.wilds) == ("", "7")
    bomb = after(game, 3, "6667").view().to_beat
    assert (bomb.kind, bomb.rank, bomb.grade) == ("bomb", "6", "soft")
    assert sorted(bomb.laid_out) == [("6", "6")] * 3 + [("7", "6")]
    assert Move.from_dict(bomb.to_dict(), game.view().plays) == bomb
    assert after(game, "3333").stakes["causes"] == [{"kind": "bomb", "count": 2, "factor": 8}]


def test_a_secret_double_is_none_in_a_view_until_all_have_chosen():
    game = after(Game.from_deal(Setup(secret_doubling=True), HANDS, "2BR"), 3, 4)
    assert game.actions() == [1, 2, 4]
    assert (game.view().history[-1].action, game.history[-1].action) == (None, 4)
    for wrong in 3, True:
        with pytest.raises(dizhu.IllegalPlayError, match="1, 2 or 4"):
            game.apply(wrong)
    assert after(game, 1, 2).view(1).stakes["factors"] == [2, 4, 1]


def test_four_players_hide_the_kitty_and_limit_bombs():
    game = Game(Setup("four_player", bomb_limits=True), seed=1)
    first = game.turn
    after(game, 0, 2, 3)
    views = [game.view((first + place) % 4) for place in range(4)]
    assert [len(view.kitty) for view in views] == [0, 0, 8, 0]
    assert [view.bombs_allowed[view.seat] for view in views] == [1, 2, None, None]


def test_two_players_set_cards_aside_and_count_robs():
    game = after(Game("two_player", seed=1), 1, 1, 1, 0)
    view = game.view()
    assert (view.handicap, view.stakes["base"], len(game.deal.aside)) == (3, 3, 9)
    assert view.unseen == game.hands[1 - view.seat] + game.deal.aside


def test_plays_know_their_wild_ranks_and_decks():
    wild, four = Setup("wild").plays("7"), Setup("四人").plays()
    assert [move.rank for move in wild.readings("45677")] == ["4", "3"]
    assert wild.beats("3333", over="9997") and not wild.beats(PASS, over="3")
    assert len(wild.split("34677", "fewest")) == 1
    assert len(four.moves(four.setup.deck)) == 9079
    assert four.classify("王炸") == "BBRR"


def test_a_hand_of_two_decks_adds_up_to_two_decks():
    five = Hand("33333", decks=2)
    assert five + "333" == "3" * 8 and Hand("3") + five == "3" * 6 and five - "33" == Hand("333")
    assert pickle.loads(pickle.dumps(five)).decks == 2
    for too_many in lambda: five + "3333", lambda: dizhu.Rules().classify(five):
        with pytest.raises(dizhu.CardsError):
            too_many()


def test_the_classic_game_is_the_same_through_both_classes():
    ours, theirs = Game(Setup(rules="casual"), seed=9), dizhu.Game("casual", seed=9)
    while not ours.is_over:
        assert ours.actions() == theirs.actions()
        action = Bot("normal").decide(ours.view())
        assert action == Bot("normal").decide(theirs.view())
        ours.apply(action)
        theirs.apply(action)
    assert ours.to_json() == theirs.to_json()


def test_a_setup_tells_the_engine_of_itself():
    fields = Setup("double_wild").to_dict()
    assert dizhu.query("beats", **fields, wilds="79", play="33779", over="2222")["beats"]


def test_a_policy_in_the_arena_is_given_the_variants_view():
    def policy(view):
        assert isinstance(view, View) and len(view.cards_left) == 4
        return view.actions()[-1]

    report = arena(policy, "easy", "four_player", deals=2)
    assert report.overall.games == 16
    assert report.players[0].decisions > 0 and report.players[0].forfeits == 0


@pytest.mark.parametrize(
    ("mistake", "exception", "words"),
    [
        (lambda: Setup("five"), dizhu.ArgumentError, "no variant"),
        (lambda: Setup(bomb_limits=True), dizhu.ArgumentError, "no meaning"),
        (lambda: Setup("wild").plays(), dizhu.ArgumentError, "wilds"),
        (lambda: Setup("wild").plays("79"), dizhu.ArgumentError, "only one"),
        (lambda: Setup("wild").plays("B"), dizhu.ArgumentError, "from 3 to 2"),
        (lambda: Setup("wild").plays("7").moves(Setup().deck), dizhu.ArgumentError, "at most 20"),
        (lambda: Setup("two_player").plays().moves("345"), dizhu.CardsError, "3"),
        (lambda: Game(7), TypeError, "Setup"),
        (lambda: Game("two_player").view(2), dizhu.ArgumentError, "0 or 1"),
        (lambda: Game.from_deal("wild", HANDS, "2BR"), dizhu.ImpossiblePositionError, "wild"),
        (lambda: Bot().decide(Game()), TypeError, "View"),
        (lambda: Hand("3", decks=3), dizhu.ArgumentError, "1 or 2"),
        (lambda: dizhu.Game.from_record(Game("wild").to_json()), dizhu.RecordError, "classic"),
        (
            lambda: dizhu.Game("douzero").apply(Setup("wild").plays("7").classify("79")),
            dizhu.IllegalPlayError,
            "another variant",
        ),
    ],
)
def test_a_mistake_is_named(mistake, exception, words):
    with pytest.raises(exception, match=words):
        mistake()
