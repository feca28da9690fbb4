import hashlib
import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import dizhu
from dizhu import pettingzoo
from dizhu.batch import BatchEnv
from dizhu.encoding import LAYOUT, ActionSpace, observe


def counts(row):
    return (*row[:52].reshape(13, 4).sum(axis=1), *row[52:])


def random_actions(step, chance):
    return step.legal[chance.integers(step.offsets[:-1], step.offsets[1:])]


def test_an_observation_says_what_the_view_does(turns):
    for game in turns("casual", 20):
        view = game.view()
        part = {name: observe(view)[where] for name, where in LAYOUT.items()}
        seats = [(view.seat + n) % 3 for n in range(3)]
        moves = [event.action.cards for event in view.history if event.phase == "play"]
        for name, hands in {
            "hand": [view.hand],
            "unseen": [view.unseen],
            "to_beat": [(view.to_beat or dizhu.PASS).cards],
            "history": ([dizhu.Hand()] * 15 + moves)[-15:],
            "played": [view.played[seat] for seat in seats],
            "open_hand": [view.open_hand or dizhu.Hand()],
        }.items():
            assert [counts(row) for row in part[name].reshape(-1, 54)] == [h.counts for h in hands]
        left = part["cards_left"].reshape(3, -1).argmax(axis=1) + 1
        assert left.tolist() == [view.cards_left[seat] for seat in seats]
        assert part["landlord"].tolist() == [seat == view.landlord for seat in seats]
        assert part["to_beat_by"].tolist() == [seat == view.to_beat_by for seat in seats]
        assert ["auction", "doubling", "opening", "play"][part["phase"].argmax()] == view.phase
        bids = {(seats.index(e.seat), e.action) for e in view.history if e.phase == "auction"}
        assert set(zip(*part["bids"].reshape(3, 4).nonzero(), strict=True)) == bids
        doubled = {e.seat for e in view.history if e.phase == "doubling" and e.action}
        assert part["doubled"].tolist() == [seat in doubled for seat in seats]
        stakes = view.stakes
        assert part["doublings"].argmax() == stakes["robs"] + stakes["bombs"] + stakes["open_hand"]


@pytest.mark.parametrize("landlord", [False, True])
def test_an_observation_does_not_depend_on_hidden_cards(landlord):
    mine, others, kitty = "5555666777888QKA2", ["33339TJQQQKKKAAA2", "4444678999TTTJJJ2"], "♦2BR"
    # Until there is a landlord, the kitty is hidden too.
    swapped = (others[::-1], kitty) if landlord else ([others[1], "2BR39TJQQQKKKAAA2"], "333")
    games = [dizhu.Game.from_deal([mine, *o], k) for o, k in [(others, kitty), swapped]]
    for game in games:
        for action in [3, "55"] if landlord else [1]:
            game.apply(action)
    assert games[0].view(0) == games[1].view(0)
    assert np.array_equal(*(observe(game.view(0)) for game in games))
    assert not np.array_equal(*(observe(game.view(1)) for game in games))


def test_the_encoding_never_changes():
    """Users' trained policies depend on it."""
    digest, game, space = hashlib.sha256(), dizhu.Game("casual", 1), ActionSpace("casual")
    for rules in ["standard", "casual", "botzone2"]:
        digest.update(repr(list(ActionSpace(rules))).encode())
    while not game.is_over:
        digest.update(observe(game.view()).tobytes())
        choose = min if game.phase == "play" else max
        game.apply(space[choose(space.legal(game.view()))])
    assert digest.hexdigest()[:16] == "425ff03e9c40514c"


def test_numbers_and_actions_correspond(turns):
    space = ActionSpace("casual")
    assert len(space) == 95_352 + 1 + 4 + 2
    for game in turns("casual", 5):
        legal = space.legal(game.view())
        assert [space[number] for number in legal] == game.actions()
        assert [space.index(action) for action in game.actions()] == legal.tolist()
    assert counts(space.cards[space.index("33B3")]) == dizhu.Hand("333B").counts
    with pytest.raises(IndexError):
        space[-1]
    with pytest.raises(dizhu.ArgumentError, match="rules"):
        space.legal(dizhu.Game().view())
    with pytest.raises(dizhu.ArgumentError, match="have no True"):
        ActionSpace().index(True)


@pytest.mark.parametrize("rules", ["rlcard", "casual"])
def test_a_batch_goes_as_its_games_would_alone(rules):
    env, chance, ended = BatchEnv(4, rules, seed=2), np.random.default_rng(0), 0
    step = env.reset()
    games = [env.game(n) for n in range(len(env))]
    for _ in range(200):
        for n, game in enumerate(games):
            legal = step.legal[step.offsets[n] : step.offsets[n + 1]]
            assert step.seats[n] == game.turn
            assert np.array_equal(step.observations[n], observe(game.view()))
            assert np.array_equal(legal, env.actions.legal(game.view()))
        actions = random_actions(step, chance)
        step = env.step(actions)
        for n, game in enumerate(games):
            game.apply(env.actions[actions[n]])
            assert (step.done[n], tuple(step.rewards[n])) == (game.is_over, game.scores)
            if game.is_over:
                games[n], ended = env.game(n), ended + 1
                assert games[n].history == []
    assert ended >= 8


def test_a_seed_fixes_a_batch_and_the_resets_after_it():
    one, other = BatchEnv(3, seed=5), BatchEnv(3)
    first, second = one.reset().observations, one.reset().observations
    assert np.array_equal(first, other.reset(seed=5).observations)
    assert np.array_equal(second, other.reset().observations)
    assert len({row.tobytes() for row in [*first, *second]}) == 6


def test_one_refused_action_leaves_the_whole_batch_as_it_was():
    env, twin = BatchEnv(2, "casual", seed=0), BatchEnv(2, "casual", seed=0)
    for _ in range(150):
        good, yes = env.ask(dizhu.Bot("normal")), len(env.actions) - 1
        wrong = 0 if env.game(1).phase != "play" else yes
        for actions, exception, words in [
            ([good[0], wrong], dizhu.IllegalPlayError, f"game 1: action {wrong}: ."),
            ([good[0], -1], dizhu.ArgumentError, "no action is -1"),
            ([good[0], 2**32 + good[1]], dizhu.ArgumentError, "no action"),
            ([good[0]], dizhu.ArgumentError, "each of 2 games"),
            ([1.0, 2.0], dizhu.ArgumentError, "integers"),
        ]:
            with pytest.raises(exception, match=words):
                env.step(actions)
        assert env.game(0) == twin.game(0)
        assert all(map(np.array_equal, env.step(good), twin.step(good)))
    with pytest.raises(dizhu.ArgumentError, match="games"):
        BatchEnv(10**9)


def test_a_bot_can_act_in_a_batch():
    env, bot = BatchEnv(3, "casual", seed=0), dizhu.Bot("normal")
    for _ in range(30):
        actions = env.ask(bot)
        assert env.ask(bot, np.array([2])).tolist() == [actions[2]]
        for mask in [[False, False, True], np.arange(3) == 2]:
            assert env.ask(bot, mask).tolist() == [actions[2]]
        assert env.actions[actions[1]] == bot.decide(env.game(1).view())
        env.step(actions)
    with pytest.raises(dizhu.ArgumentError, match="3 entries"):
        env.ask(bot, [True])


def test_a_switch_may_be_a_numpy_number():
    assert dizhu.Rules(cap=np.int64(4), springs=np.False_) == dizhu.Rules(cap=4, springs=False)


@pytest.mark.parametrize("rules", ["standard", "casual", "rlcard"])
def test_pettingzoo_accepts_the_environment(rules):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")  # Once over.
        api_test(pettingzoo.env(rules), num_cycles=200)
    seed_test(lambda: pettingzoo.env(rules), num_cycles=20)


def test_pettingzoos_agents_are_paid_their_scores():
    env, bot, paid = pettingzoo.env("douzero", render_mode="ansi"), dizhu.Bot("normal"), {}
    env.reset(seed=7)
    assert env.game == dizhu.Game("douzero", 7)
    with pytest.raises(dizhu.IllegalPlayError):
        env.step(env.actions.index("pass"))
    for agent in env.agent_iter():
        _, paid[agent], terminated, _, _ = env.last()
        env.step(None if terminated else env.actions.index(bot.decide(env.game.view())))
    assert tuple(paid[agent] for agent in env.possible_agents) == env.game.scores != (0, 0, 0)
    assert env.render() == env.game.record()
