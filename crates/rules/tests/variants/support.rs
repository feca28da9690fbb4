//! Shorthands, and seeded cards, setups and games.

use dizhu_rules::variant::{
    Action, BySeat, CardSet, Cards, Deal, Dealing, Factor, Game, Pile, Play, PlayRules, Seat,
    Setup, Variant, Wilds,
};
use dizhu_rules::{Bid, Card, Kind, Language, Rank};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng as _, SeedableRng};

pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) const LANGUAGES: [Language; 2] = [Language::English, Language::Chinese];

/// Runs a case for each seed, and says which one failed.
pub(crate) fn for_seeds(cases: u64, mut case: impl FnMut(&mut Rng)) {
    struct Named(u64);
    impl Drop for Named {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in (0..cases).map(Named) {
        case(&mut Rng::seed_from_u64(seed.0));
    }
}

pub(crate) fn pile(text: &str) -> Pile {
    text.parse().unwrap()
}

pub(crate) fn seat(index: usize) -> Seat {
    Seat::from_index(index).unwrap()
}

/// A variant's name, and then perhaps a space and its rules. The cards are dealt fairly.
pub(crate) fn setup(text: &str) -> Setup {
    let (variant, rules) = text.split_once(' ').unwrap_or((text, ""));
    let setup = Setup::new(variant.parse().unwrap(), Dealing::Fair);
    if rules.is_empty() { setup } else { setup.with_rules(rules).unwrap() }
}

pub(crate) fn play_rules(text: &str, wilds: &str) -> PlayRules {
    setup(text).plays(wilds.parse().unwrap())
}

/// Cards, and then perhaps a colon and their reading.
pub(crate) fn play(rules: &PlayRules, text: &str) -> Play {
    let (cards, reading) = text.split_once(':').unwrap_or((text, ""));
    let play = rules.choose(pile(cards), reading.parse().unwrap(), None);
    play.unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A deal whose hands and then kitty have the cards between the slashes, and are filled up with the
/// lowest that are left. Seat 0 bids first.
pub(crate) fn deal(setup: Setup, cards: &str, wilds: &str) -> Deal {
    let variant = setup.variant();
    let mut named: Vec<Pile> = cards.split('/').map(pile).collect();
    named.resize(variant.seats().len() + 1, Pile::EMPTY);
    let mut rest = named.iter().fold(variant.deck(), |rest, cards| rest - *cards);
    let mut fill = |cards: Pile, size: usize| {
        let added = rest.lowest(size - cards.len());
        rest -= added;
        Cards::from(cards + added)
    };
    let hands = BySeat::from_fn(variant, |seat| fill(named[seat.index()], variant.hand_size()));
    let kitty = fill(named[variant.seats().len()], variant.kitty_size());
    Deal::new(setup, hands, kitty, wilds.parse().unwrap(), Seat::FIRST).unwrap()
}

/// A word of a script: `b0` to `b3` bid, `d+` and `d-` double, `x1`, `x2` and `x4` double in secret,
/// `o+` and `o-` open, `-` passes, and anything else is a [`play`].
pub(crate) fn action(rules: &PlayRules, word: &str) -> Action {
    match word {
        "-" => Action::Pass,
        "d+" | "d-" => Action::Double(word == "d+"),
        "o+" | "o-" => Action::Open(word == "o+"),
        "b0" | "b1" | "b2" | "b3" => Action::Bid(Bid::new(word[1..].parse().unwrap()).unwrap()),
        "x1" | "x2" | "x4" => Action::Factor(Factor::new(word[1..].parse().unwrap()).unwrap()),
        _ => Action::Play(play(rules, word)),
    }
}

/// The game after a script of [`action`] words.
pub(crate) fn game_after(deal: Deal, script: &str) -> Game {
    let mut game = Game::new(deal);
    for word in script.split_whitespace() {
        let action = action(game.board().plays(), word);
        game.apply(action).unwrap_or_else(|error| panic!("{word} in {script}: {error}"));
    }
    game
}

pub(crate) fn scores(game: &Game) -> Vec<i64> {
    game.board().settlement().expect("the game is over").scores.values().copied().collect()
}

/// Every action but the plays.
pub(crate) fn wordless_actions() -> Vec<Action> {
    let rules = play_rules("classic", "");
    let words = "b0 b1 b2 b3 d+ d- x1 x2 x4 o+ o- -".split(' ');
    words.map(|word| action(&rules, word)).chain([Action::Sealed]).collect()
}

/// Changes to the rules, each of which is a switch and the values to try.
const CLASSIC_CHANGES: &[(&str, &[&str])] = &[
    ("solo_copies", &["1", "2", "3", "4"]),
    ("both_jokers", ON_OFF),
    ("adjacent_trio", ON_OFF),
    ("twin_pairs", ON_OFF),
    ("body_kicker", ON_OFF),
    ("quad_chain_kickers", &["0", "1", "2"]),
    ("auction", &["points", "open", "rob", "call", "none"]),
    ("draw_first_bidder", ON_OFF),
    ("forced_landlord", ON_OFF),
    ("springs", ON_OFF),
    ("bombs_double", ON_OFF),
    ("doubling", ON_OFF),
    ("open_hand", ON_OFF),
    ("cap", &["none", "1", "6", "16", "1000"]),
];
const HOUSE_SWITCHES: &[&str] = &[
    "secret_doubling",
    "kitty_bonus",
    "forced_bid",
    "kitty_after_doubling",
    "handicap",
    "bomb_limits",
];
const ON_OFF: &[&str] = &["true", "false"];

/// A preset of the classic game with any changes, of which the variant takes those that it allows.
pub(crate) fn with_any_rules(mut setup: Setup, rng: &mut Rng) -> Setup {
    if rng.random() {
        let (name, _) = dizhu_rules::Rules::presets().choose(rng).unwrap();
        setup = setup.with_preset(name).unwrap();
    }
    for (switch, values) in CLASSIC_CHANGES {
        let change = format!("{switch}={}", values.choose(rng).unwrap());
        if rng.random_ratio(1, 3) {
            setup = setup.with_rules(&change).unwrap_or(setup);
        }
    }
    if rng.random_ratio(1, 4) {
        let kinds: Vec<_> = Kind::ALL[1..].choose_multiple(rng, 2).map(|it| it.name()).collect();
        setup = setup.with_rules(&format!("banned={}", kinds.join("+"))).unwrap();
    }
    setup
}

pub(crate) fn any_setup(rng: &mut Rng) -> Setup {
    let setup = Setup::new(*Variant::ALL.choose(rng).unwrap(), *Dealing::ALL.choose(rng).unwrap());
    let mut setup = with_any_rules(setup, rng);
    for switch in HOUSE_SWITCHES {
        setup = setup.with_rules(&format!("{switch}={}", rng.random::<bool>())).unwrap_or(setup);
    }
    setup
}

pub(crate) fn any_wilds(variant: Variant, rng: &mut Rng) -> Wilds {
    Deal::from_seed(Setup::new(variant, Dealing::Fair), rng.random()).wilds()
}

pub(crate) fn shuffled(cards: CardSet, rng: &mut Rng) -> Vec<Card> {
    let mut cards: Vec<Card> = cards.iter().collect();
    cards.shuffle(rng);
    cards
}

/// Up to `most` cards from a few neighbouring ranks, the jokers and the wild ranks, so that planes
/// and bombs are common.
pub(crate) fn any_hand(rules: &PlayRules, most: usize, rng: &mut Rng) -> Pile {
    let lowest = rng.random_range(0..11);
    let near = lowest..lowest + rng.random_range(2..=9);
    let fits = |rank: &Rank| {
        near.contains(&rank.index()) || rank.is_joker() || rules.wilds().contains(*rank)
    };
    let ranks = shuffled(rules.variant().cards(), rng).into_iter().map(Card::rank);
    ranks.filter(fits).take(rng.random_range(most / 2..=most)).collect()
}

/// Every state of one random game, from the deal to the end. Now and then a seat always passes,
/// so that some games end in a spring.
pub(crate) fn any_game(setup: Setup, rng: &mut Rng) -> Vec<Game> {
    let mut game = Game::new(Deal::from_seed(setup, rng.random()));
    let mut states = vec![game.clone()];
    let timid = BySeat::from_fn(setup.variant(), |_| rng.random_ratio(1, 4));
    while let Some(seat) = game.turn() {
        assert!(states.len() < 500, "the game does not end");
        let actions = game.view(seat).actions();
        let passes = timid[seat] && actions[0] == Action::Pass;
        game.apply(if passes { Action::Pass } else { *actions.choose(rng).unwrap() }).unwrap();
        states.push(game.clone());
    }
    states
}
