//! Every refusal that the variants add, provoked as a user would and worded as in `messages.txt`.

use dizhu_rules::variant::{
    Action, Board, BySeat, CardSet, Cards, Deal, Dealing, Record, Seat, Snapshot, StatedAction,
    Variant, Wilds,
};
use dizhu_rules::{Bid, Localize, Notation, Rules};

use crate::support::{LANGUAGES, action, deal, game_after, pile, play, play_rules, seat, setup};

/// Each case's name, and then its words in each language.
#[derive(Default)]
struct Transcript(Vec<String>);

impl Transcript {
    fn say(&mut self, case: &str, words: impl Localize) {
        self.0.push(format!("# {case}"));
        self.0.extend(LANGUAGES.map(|language| words.localize(language)));
    }

    fn refuse<T>(&mut self, case: &str, outcome: Result<T, impl Localize>) {
        self.say(case, outcome.err().unwrap_or_else(|| panic!("{case} is accepted")));
    }
}

fn plays(said: &mut Transcript) {
    for (game, wilds, cards) in [
        ("wild", "7", "7B"),
        ("wild", "7", "379"),
        ("wild", "7", "33333"),
        ("two_player", "", "34567"),
        ("four_player", "", "BR"),
        ("four_player", "", "3334"),
        ("four_player", "", "333344"),
        ("four_player", "", "3334445555"),
        ("four_player", "", "3333344455"),
        ("four_player", "", "333444555666777888999TTTJJJQQQKKKAAA"),
    ] {
        said.refuse(&format!("{game}: {cards}"), play_rules(game, wilds).classify(pile(cards)));
    }
    let rules = play_rules("double_wild", "79");
    for (cards, over) in [
        ("2227", "3333"),
        ("2222", "33337"),
        ("22227", "77799"),
        ("7999", "7779"),
        ("3337", "4447"),
        ("45679", "789TJ"),
        ("22", "3337"),
    ] {
        let outcome = rules.classify_over(pile(cards), Some(play(&rules, over)));
        said.refuse(&format!("double_wild: {cards} over {over}"), outcome);
    }
    said.refuse("another game's play", play_rules("wild", "7").check(play(&rules, "79")));
    for json in [
        r#"{"cards": "3337", "kind": "trio_solo"}"#,
        r#"{"cards": "3337", "kind": "bomb", "grade": "hard"}"#,
    ] {
        said.refuse(json, serde_json::from_str::<StatedAction>(json).unwrap().action(&rules, None));
    }
    for cards in ["45677", "334477", "JJJ79", "TT7"] {
        said.say(&format!("how {cards} is shown"), play(&play_rules("wild", "7"), cards));
    }
}

fn actions(said: &mut Transcript) {
    for (game, cards, script, word) in [
        ("classic forced_bid", "BR", "", "b2"),
        ("two_player forced_bid", "BR", "", "b0"),
        ("two_player", "", "b1", "b2"),
        ("classic secret_doubling", "", "b3", "d+"),
        ("classic doubling", "", "b3", "x2"),
        ("four_player bomb_limits", "3/AAAA2222", "b1 b0 b0 b0 3 AAAA - - -", "2222"),
        ("four_player", "B/B", "b3", "BB"),
    ] {
        let mut after = game_after(deal(setup(game), cards, ""), script);
        let outcome = after.apply(action(after.board().plays(), word));
        said.refuse(&format!("{game}: {word}"), outcome);
    }
    let mut game = game_after(deal(setup("classic secret_doubling"), "", ""), "b3");
    said.refuse("a sealed double", game.apply(Action::Sealed));
}

fn cards_and_deals(said: &mut Transcript) {
    for text in ["333333333", "♠3♠3♠3", "BBB"] {
        said.refuse(text, Notation::Common.parse_in(Variant::FourPlayer, text));
    }
    said.refuse("wilds 77", "77".parse::<Wilds>());

    let (two, four) = (deal(setup("two_player"), "", ""), deal(setup("four_player"), "", ""));
    let ranks = |deal: Deal| {
        BySeat::from_fn(deal.setup().variant(), |seat| Cards::from(deal.hand(seat).pile()))
    };
    let mut refuse = |case, game, hands, kitty: &str, wilds: &str, first_bidder| {
        let (kitty, wilds) = (kitty.parse().unwrap(), wilds.parse().unwrap());
        said.refuse(case, Deal::new(setup(game), hands, kitty, wilds, seat(first_bidder)));
    };
    refuse("two hands for three seats", "classic", ranks(two), "2BR", "", 0);
    refuse("a three with two players", "two_player", ranks(two), "3BR", "", 0);
    refuse("a third seat with two players", "two_player", ranks(two), "2BR", "", 2);
    refuse("a wild rank with two players", "two_player", ranks(two), "2BR", "7", 0);
    refuse("a short kitty with four players", "four_player", ranks(four), "2BR", "", 0);
    let mut hands = BySeat::from_fn(Variant::FourPlayer, |seat| four.hand(seat));
    let set = |text: &str| text.parse::<CardSet>().unwrap();
    hands[Seat::FIRST] = hands[Seat::FIRST] - hands[Seat::FIRST].select(pile("6")) + set("♠6");
    let mut hands = hands.map(Cards::from);
    hands[seat(1)] = format!("♠6♠6 {}", hands[seat(1)].pile() - pile("66")).parse().unwrap();
    refuse("a card three times", "four_player", hands, "2222BBRR", "", 0);
}

fn positions(said: &mut Transcript) {
    let mut refuse = |case, game, change: &dyn Fn(&mut Snapshot)| {
        let cards_left = BySeat::from_fn(setup(game).variant(), |_| 5);
        let mut snapshot = Snapshot::new(Seat::FIRST, Seat::FIRST, cards_left);
        change(&mut snapshot);
        said.refuse(case, Board::from_snapshot(setup(game), &snapshot));
    };
    let three = play(&play_rules("classic", ""), "3");
    refuse("no wild rank", "wild", &|_| {});
    refuse("a third seat", "two_player", &|it| it.turn = seat(2));
    refuse("five robs", "two_player", &|it| it.robs = 5);
    refuse("a farmer who has won", "two_player", &|it| it.robs = 4);
    refuse("a three was seen", "two_player", &|it| it.seen = pile("3"));
    refuse("a three to beat", "two_player", &|it| it.to_beat = Some((seat(1), three)));
    refuse("a three in the kitty", "two_player", &|it| it.kitty = Some(pile("356")));
    refuse("a limit on bombs", "classic", &|it| it.bombs_allowed = Some(0));

    let mut board = Board::after_auction(setup("classic competition"), Seat::FIRST, Bid::ONE);
    said.refuse("the kitty before the doubling", board.show_kitty(pile("345")));
    let mut board = Board::new(setup("double_wild auction=call"), Seat::FIRST);
    board.show_wilds("7".parse().unwrap()).unwrap();
    board.apply(Action::Bid(Bid::ONE)).unwrap();
    said.refuse("one wild rank of two", board.view(Seat::FIRST, pile("3")));
    said.refuse("another first wild rank", board.show_wilds("97".parse().unwrap()));
}

fn setups(said: &mut Transcript) {
    said.refuse("a variant", "five_player".parse::<Variant>());
    said.refuse("a dealing", "stacked".parse::<Dealing>());
    said.refuse("a house option in the classic rules", "app".parse::<Rules>());
    for (game, rules) in [
        ("wild", "handicap=1"),
        ("two_player", "handicap=2"),
        ("two_player", "auction=call"),
        ("wild", "forced_bid,auction=none"),
        ("classic", "kitty_after_doubling"),
        ("four_player", "bomb_limits,auction=call"),
    ] {
        said.refuse(&format!("{game}: {rules}"), setup(game).with_rules(rules));
    }
}

fn records(said: &mut Transcript) {
    let wild = game_after(deal(setup("wild app"), "", "7"), "b1 b0 b0 x1 x2 x4").record();
    let two = game_after(deal(setup("two_player"), "", ""), "b0 b0").record();
    for (text, from, to) in [
        (wild.to_string(), "wilds: 7\n", ""),
        (wild.to_string(), "wilds: 7", "wilds: 79"),
        (wild.to_string(), "variant: wild", "variant: tame"),
        (wild.to_string(), "1, 2, 4", "1, 3, 4"),
        (wild.to_json(), r#""wilds":"7","#, ""),
        (wild.to_json(), r#""factor":4"#, r#""sealed":true"#),
        (two.to_string(), "set aside: R", "set aside: "),
        (two.to_string(), "kitty", "seat 2: 5\nkitty"),
        (two.to_string(), "first bidder: 0", "first bidder: 2"),
        (two.to_string(), "scores: 0, 0", "scores: 0, 0, 0"),
        (two.to_json(), r#""hands""#, r#""players":["","",""],"hands""#),
    ] {
        let case = format!("a record with {to:?} for {from:?}");
        said.refuse(&case, text.replace(from, to).parse::<Record>());
    }
    said.refuse("a variant for the classic reader", two.to_string().parse::<dizhu_rules::Record>());
}

#[test]
fn each_refusal_has_its_words_in_both_languages() {
    let mut said = Transcript::default();
    for cases in [plays, actions, cards_and_deals, positions, setups, records] {
        cases(&mut said);
    }
    // A failed test shows this, to be read and then saved as the file.
    println!("{}", said.0.join("\n"));
    let expected: Vec<&str> = include_str!("messages.txt").lines().collect();
    for (case, expected) in said.0.chunks(3).zip(expected.chunks(3)) {
        assert_eq!(case, expected);
    }
    assert_eq!(said.0.len(), expected.len());
}
