//! How many plays each preset has.

use std::collections::HashSet;

use dizhu_rules::{Hand, Rules};

#[test]
fn each_preset_has_its_number_of_readings_and_card_sets() {
    for (name, readings, card_sets) in [
        ("standard", 27_471, 27_471),
        ("rlcard", 27_471, 27_471),
        ("casual", 95_352, 93_772),
        ("douzero", 30_383, 29_984),
        ("openspiel", 26_053, 25_661),
        ("pagat", 12_654, 12_654),
        ("botzone", 21_421, 21_421),
        ("botzone2", 34_323, 34_323),
    ] {
        let rules = Rules::preset(name).unwrap();
        let plays = rules.moves(Hand::DECK, None).to_vec();
        let distinct: HashSet<Hand> = plays.iter().map(|play| play.cards()).collect();
        let classified: usize = distinct.iter().map(|cards| rules.readings(*cards).len()).sum();
        assert_eq!(
            (plays.len(), distinct.len(), classified),
            (readings, card_sets, readings),
            "{name}"
        );
    }
}
