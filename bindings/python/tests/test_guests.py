"""The agents, inside the real `rlcard` and `douzero` packages."""

import random
import subprocess
import sys

import numpy as np
import pytest
import rlcard
from douzero.env.game import GameEnv
from rlcard.games.doudizhu.utils import ID_2_ACTION

import dizhu
import dizhu.rlcard
from dizhu import Hand
from dizhu.douzero import POSITIONS, Agent
from dizhu.encoding import LAYOUT, ActionSpace, observe

DECK = Hand("3456789TJQKA2" * 4 + "BR")
NUMBERS = dict(zip("3456789TJQKA2BR", [*range(3, 15), 17, 20, 30], strict=True))


def numbers(cards):
    return [NUMBERS[rank] for rank in Hand(cards)]


def twin(hands, kitty, rules):
    """Our own referee, for hands that already hold the kitty."""
    return dizhu.Game.from_deal([Hand(hands[0]) - kitty, *hands[1:]], kitty, rules=rules)


def test_the_action_numbers_are_rlcards():
    assert [str(action) for action in ActionSpace("rlcard")] == list(ID_2_ACTION)


def test_in_rlcard_the_agent_plays_as_the_bot_and_the_encodings_agree():
    env, chance = rlcard.make("doudizhu", {"seed": 0}), random.Random(0)
    agent, bot, space = dizhu.rlcard.Agent("easy"), dizhu.Bot("easy"), ActionSpace("rlcard")
    for _ in range(10):
        state, _ = env.reset()
        hands = env.get_perfect_information()["hand_cards"]
        game = twin(hands, state["raw_obs"]["seen_cards"], "rlcard")
        while not env.is_over():
            view, ours = game.view(), observe(game.view())
            assert agent.step(state) == bot.decide(view)
            assert set(state["legal_actions"]) == set(space.legal(view))
            assert np.array_equal(state["obs"][:108], ours[:108])
            assert np.array_equal(state["obs"][162:648], ours[LAYOUT["history"]][-9 * 54 :])
            move = chance.choice(sorted(state["raw_legal_actions"]))
            game.apply(move)
            state, _ = env.step(move, raw_action=True)


def test_rlcard_runs_a_table_of_agents():
    env = rlcard.make("doudizhu", {"seed": 1})
    env.set_agents([dizhu.rlcard.Agent(level, budget=20) for level in ["hard", "master", "random"]])
    for training in (False, True):
        assert env.run(is_training=training)[1].tolist() in ([1, 0, 0], [0, 1, 1])


def douzero_game(hands, kitty, player):
    game = GameEnv(dict.fromkeys(POSITIONS, player))
    cards = dict(zip(POSITIONS, map(numbers, hands), strict=True))
    game.card_play_init({**cards, "three_landlord_cards": numbers(kitty)})
    return game


class Checked:
    """Asks the agent at every turn, with the other hands taken away, and then plays a script."""

    def __init__(self, level, script=()):
        self.agent, self.script = Agent(level, budget=20), [numbers(move) for move in script]

    def act(self, infoset):
        del infoset.all_handcards, infoset.other_hand_cards
        choice = self.agent.act(infoset)
        move = self.script.pop(0) if self.script else choice
        assert choice in infoset.legal_actions and move in infoset.legal_actions
        return move


def test_in_douzero_the_agent_plays_as_the_bot():
    for seed in range(10):
        ours, bot = dizhu.Game("douzero", seed), dizhu.Bot("hard")
        theirs = douzero_game(ours.hands, ours.kitty, Checked("hard"))
        while not ours.is_over:
            ours.apply(bot.decide(ours.view()))
            theirs.step()
            assert theirs.card_play_action_seq[-1] == numbers(ours.history[-1].action.cards)
        assert theirs.num_scores["landlord"] == ours.scores[0]


ODD_GAMES = {
    "a lower plane wins by its kicker trio": (
        ["777888999345 TTJJQQKK", "333444555AAA 6789T"],
        ["345777888999", "333444555AAA"],
    ),
    "a higher plane loses to a kicker trio": (
        ["333444555AAA TTJJQQKK", "777888999345 666TJ"],
        ["333444555AAA"],
    ),
    "its detector rejects its own lead": (
        ["3334445556667777 TTJJ", "888999TTJJQQKKAA2"],
        ["3334445556667777"],
    ),
    "its detector rejects a plane with a four, which a higher plane would beat": (
        ["333444555666 2222 BR 34", "777888999TTTJQKAA"],
        ["3334445556662222"],
    ),
}


@pytest.mark.parametrize("level", ["random", "normal", "hard", "master"])
@pytest.mark.parametrize(("hands", "script"), ODD_GAMES.values(), ids=ODD_GAMES)
def test_the_agent_survives_douzeros_odd_plays(hands, script, level):
    hands = [*hands, DECK - hands[0] - hands[1]]
    game = douzero_game(hands, hands[0][-2:] + "3", Checked(level, script))
    while not game.game_over:
        game.step()
    assert game.card_play_action_seq[: len(script)] == [numbers(move) for move in script]


def match(*words, folder=None):
    command = [sys.executable, "-m", "dizhu.douzero", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def test_the_match_command_gives_one_result_on_any_number_of_workers():
    one, two = (match("random", "--bot=normal", "--deals=10", f"--workers={n}") for n in (1, 2))
    assert (one.returncode, one.stdout) == (0, two.stdout)
    assert float(one.stdout.split("20 games, WP ")[1].split()[0]) > 0.7


def test_the_match_command_names_a_missing_file(tmp_path):
    refusal = match(str(tmp_path))
    assert refusal.returncode == 2 and "landlord.ckpt" in refusal.stderr


def test_the_match_command_does_not_blame_the_weights_for_a_missing_package(tmp_path):
    for position in POSITIONS:
        (tmp_path / f"{position}.ckpt").touch()
    # Enough of PyTorch to read a file, and too little for DouZero's networks to be imported.
    (tmp_path / "torch.py").write_text("load = set_num_threads = lambda *given, **named: {}")
    refusal = match(".", folder=tmp_path)
    assert refusal.returncode == 2 and "pip install douzero gitpython" in refusal.stderr
