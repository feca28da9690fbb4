//! Rule sets for the tests.

use dizhu_rules::{Auction, Kind, Rules, ShuttleKickers, SoloCopies};
use rand::Rng;

/// Every preset, then `extra` sets with each switch drawn at random.
pub(crate) fn rule_sets(extra: usize, rng: &mut impl Rng) -> Vec<Rules> {
    let presets = Rules::presets().map(|(_, rules)| rules);
    presets.chain((0..extra).map(|_| random_rules(rng))).collect()
}

fn random_rules(rng: &mut impl Rng) -> Rules {
    let mut rules = Rules::standard();
    rules.solo_copies = [SoloCopies::One, SoloCopies::Two, SoloCopies::Three, SoloCopies::Four]
        [rng.random_range(0..4)];
    rules.quad_chain_kickers =
        [ShuttleKickers::NoShuttles, ShuttleKickers::One, ShuttleKickers::Two]
            [rng.random_range(0..3)];
    rules.auction = Auction::ALL[rng.random_range(0..Auction::ALL.len())];
    [rules.both_jokers, rules.adjacent_trio, rules.twin_pairs, rules.body_kicker] = rng.random();
    [rules.forced_landlord, rules.springs, rules.bombs_double] = rng.random();
    [rules.doubling, rules.open_hand] = rng.random();
    for &kind in Kind::ALL.iter().filter(|_| rng.random_bool(0.2)) {
        rules.banned = rules.banned.with(kind).unwrap_or(rules.banned);
    }
    rules
}
