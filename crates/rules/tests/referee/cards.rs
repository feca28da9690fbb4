//! The packed sets against arrays and lists.

use std::array::from_fn;
use std::collections::BTreeSet;

use dizhu_rules::{Card, CardSet, Hand, Rank, RankSet, Suit};
use proptest::prelude::*;

use crate::naive::counts;
use crate::support::{any_cards, any_hand, seeded};

fn indices(set: RankSet) -> Vec<usize> {
    set.into_iter().map(Rank::index).collect()
}

fn ranks_where(test: impl Fn(usize) -> bool) -> Vec<usize> {
    (0..Rank::COUNT).filter(|index| test(*index)).collect()
}

#[test]
fn card_ids_go_by_rank_and_then_suit() {
    for id in 0..52 {
        let card = Card::from_id(id).unwrap();
        let (rank, suit) = (usize::from(id / 4), Suit::ALL[usize::from(id % 4)]);
        assert_eq!((card.id(), card.rank().index(), card.suit()), (id, rank, Some(suit)));
        assert_eq!(Card::new(card.rank(), suit), card);
    }
    let last = [Some(Card::SMALL_JOKER), Some(Card::BIG_JOKER), None];
    assert_eq!([52, 53, 54].map(Card::from_id), last);
    assert!(CardSet::DECK.iter().map(Card::id).eq(0..54));
    assert_eq!(CardSet::DECK.hand(), Hand::DECK);
}

#[test]
fn ranges_of_ranks_stop_at_the_ends_of_the_deck() {
    for rank in Rank::all() {
        let at = rank.index();
        assert_eq!(Rank::from_symbol(rank.symbol()), Some(rank));
        assert_eq!(indices(RankSet::above(rank)), ranks_where(|index| index > at));
        assert_eq!(indices(RankSet::below(rank)), ranks_where(|index| index < at));
        for size in (0..17).chain([usize::MAX]) {
            let run = ranks_where(|index| index >= at && index - at < size);
            assert_eq!(indices(RankSet::run(rank, size)), run);
            assert_eq!(Hand::of(rank, size).len(), size.min(Hand::DECK.count(rank)));
        }
    }
}

#[test]
fn every_rank_set_behaves_like_a_sorted_list() {
    for bits in 0..1_u32 << Rank::COUNT {
        let has = |index: usize| bits >> index & 1 == 1;
        let list: Vec<Rank> = Rank::all().filter(|rank| has(rank.index())).collect();
        let set = list.iter().fold(RankSet::EMPTY, |set, rank| set | RankSet::of(*rank));
        assert_eq!(set.len(), list.len());
        assert_eq!((set.lowest(), set.highest()), (list.first().copied(), list.last().copied()));
        assert!(set.into_iter().rev().eq(list.iter().rev().copied()));
        assert!((0..17).all(|index| set.get(index) == list.get(index).copied()), "{set:?}");
        for length in 1..14 {
            let starts = ranks_where(|low| low + length <= 12 && (low..low + length).all(has));
            assert_eq!(indices(set.chain_starts(length)), starts);
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn hand_arithmetic_goes_rank_by_rank(a in any_hand(), b in any_hand()) {
        let (x, y, deck) = (counts(a), counts(b), counts(Hand::DECK));
        assert_eq!(a.len(), x.iter().sum::<usize>());
        assert_eq!(a.iter().count(), a.len());
        assert_eq!(counts(a - b), from_fn(|r| x[r].saturating_sub(y[r])));
        assert_eq!(counts(a + b), from_fn(|r| (x[r] + y[r]).min(deck[r])));
        assert_eq!(counts(a & b), from_fn(|r| x[r].min(y[r])));
        assert_eq!(counts(a.only(b.ranks())), from_fn(|r| x[r] * y[r].min(1)));
        assert_eq!(a.contains(b), (0..15).all(|r| x[r] >= y[r]));
        assert_eq!(a.checked_add(b), (0..15).all(|r| x[r] + y[r] <= deck[r]).then_some(a + b));
        for copies in (0..10).chain([usize::MAX]) {
            assert_eq!(indices(a.at_least(copies)), ranks_where(|r| x[r] >= copies));
            assert_eq!(indices(a.exactly(copies)), ranks_where(|r| x[r] == copies));
        }
    }

    #[test]
    fn card_sets_behave_like_sets(a in any_cards(), b in any_cards()) {
        let model = |cards: CardSet| cards.iter().collect::<BTreeSet<Card>>();
        assert_eq!(model(a & b), &model(a) & &model(b));
        assert_eq!(model(a | b), &model(a) | &model(b));
        assert_eq!(model(a - b), &model(a) - &model(b));
        assert_eq!(a.len(), model(a).len());
        assert!(a.hand().iter().eq(a.iter().map(Card::rank)));
    }

    #[test]
    fn a_selection_has_the_wanted_ranks_as_far_as_they_are_held(
        cards in any_cards(),
        wanted in any_hand(),
    ) {
        let selected = cards.select(wanted);
        assert_eq!(selected - cards, CardSet::EMPTY);
        assert_eq!(selected.hand(), cards.hand() & wanted);
    }
}
