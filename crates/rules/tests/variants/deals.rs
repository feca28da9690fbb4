//! Shuffles, and cards of two decks.

use dizhu_rules::variant::{CardSet, Deal, Dealing, Pile, Setup, Variant, Wilds};
use dizhu_rules::{CardsError, Notation, Rank};
use rand::Rng as _;

use crate::naive;
use crate::support::{for_seeds, pile, setup, shuffled};

/// A seed's deal is the same in every release.
#[test]
fn seeded_deals_are_pinned() {
    let mut lines = Vec::new();
    for &variant in Variant::ALL {
        for &dealing in Dealing::ALL {
            let deal = Deal::from_series(Setup::new(variant, dealing), 54, 1);
            let mut words = vec![variant.to_string(), dealing.to_string()];
            words.extend(variant.seats().map(|seat| deal.hand(seat).to_string()));
            words.extend([deal.kitty().to_string(), deal.first_bidder().to_string()]);
            lines.push(format!("{} {}", words.join(" "), deal.wilds()).trim_end().to_owned());
        }
    }
    assert_eq!(lines, Vec::from_iter(include_str!("deals.txt").lines()));
}

#[test]
fn each_variant_deals_its_deck() {
    for (variant, seats, deck, hand, kitty, aside, wilds) in [
        (Variant::Classic, 3, 54, 17, 3, 0, 0),
        (Variant::Wild, 3, 54, 17, 3, 0, 1),
        (Variant::DoubleWild, 3, 54, 17, 3, 0, 2),
        (Variant::TwoPlayer, 2, 46, 17, 3, 9, 0),
        (Variant::FourPlayer, 4, 108, 25, 8, 0, 0),
    ] {
        assert_eq!((variant.seats().len(), variant.cards().len()), (seats, deck));
        for &dealing in Dealing::ALL {
            let deal = Deal::from_seed(Setup::new(variant, dealing), 1);
            assert!(variant.seats().all(|seat| deal.hand(seat).len() == hand));
            assert_eq!((deal.kitty().len(), deal.aside().len()), (kitty, aside));
            assert_eq!(deal.wilds().len(), wilds);
        }
    }
    assert_eq!(Variant::TwoPlayer.deck().ranks().lowest(), Some(Rank::FIVE));
}

#[test]
fn clumped_deals_hold_about_five_bombs_and_fair_ones_about_half_of_one() {
    const DEALS: u64 = 5000;
    for (dealing, expected, tolerance) in
        [(Dealing::Clumped, 4.8, 0.1), (Dealing::Fair, 0.57, 0.04)]
    {
        let bombs_in = |hand: Pile| hand.at_least(4).len() + usize::from(hand.contains(pile("BR")));
        let mut bombs = 0;
        for seed in 0..DEALS {
            let deal = Deal::from_seed(Setup::new(Variant::Classic, dealing), seed);
            let hands = Variant::Classic.seats().map(|seat| deal.hand(seat).pile());
            bombs += hands.map(bombs_in).sum::<usize>();
        }
        let mean = bombs as f64 / DEALS as f64;
        assert!((mean - expected).abs() < tolerance, "{dealing}: {mean}");
    }
}

#[test]
fn any_rank_but_a_joker_is_as_likely_to_be_wild_and_any_seat_to_bid_first() {
    let (mut wilds, mut bidders) = ([[0; 15]; 2], [0; 4]);
    for seed in 0..2600 {
        for (place, rank) in Deal::from_seed(setup("double_wild"), seed).wilds().iter().enumerate()
        {
            wilds[place][rank.index()] += 1;
        }
        bidders[Deal::from_seed(setup("four_player"), seed).first_bidder().index()] += 1;
    }
    for counts in wilds {
        assert!(counts[..13].iter().all(|count| (150..250).contains(count)), "{counts:?}");
        assert_eq!(counts[13..], [0, 0]);
    }
    assert!(bidders.iter().all(|count| (570..730).contains(count)), "{bidders:?}");
}

#[test]
fn piles_and_sets_count_as_plain_numbers_do() {
    let two_decks = Variant::FourPlayer.cards();
    for_seeds(300, |rng| {
        let mut draw = || -> CardSet {
            shuffled(two_decks, rng).into_iter().take(rng.random_range(0..=108)).collect()
        };
        let (first, second) = (draw(), draw());
        for card in two_decks.iter() {
            let (a, b) = (first.count(card), second.count(card));
            assert_eq!((first + second).count(card), (a + b).min(2));
            assert_eq!((first - second).count(card), a.saturating_sub(b));
        }
        let (left, right) = (first.pile(), second.pile());
        for rank in Rank::all() {
            let (a, b) = (left.count(rank), right.count(rank));
            assert_eq!(a, first.iter().filter(|card| card.rank() == rank).count());
            assert_eq!((left + right).count(rank), (a + b).min(two_decks.pile().count(rank)));
            assert_eq!((left - right).count(rank), a.saturating_sub(b));
            assert_eq!((left & right).count(rank), a.min(b));
            assert!((0..10).all(|copies| left.at_least(copies).contains(rank) == (a >= copies)));
        }
        assert_eq!(left.len(), first.len());
        assert_eq!(left.contains(right), naive::holds(naive::counts(left), naive::counts(right)));
        let selected = first.select(right);
        assert_eq!((selected.pile(), selected - first), (left & right, CardSet::EMPTY));
        assert_eq!((first.to_string().parse(), left.to_string().parse()), (Ok(first), Ok(left)));
    });
}

#[test]
fn cards_of_two_decks_read_as_people_write_them() {
    let read = |notation: Notation, text| notation.parse_in(Variant::FourPlayer, text);
    for (text, cards) in [
        ("王炸", "BBRR"),
        ("天王炸", "BBRR"),
        ("四个王", "BBRR"),
        ("小王 小王", "BB"),
        ("六个9", "999999"),
        ("♠3 ♠3 ３", "333"),
    ] {
        assert_eq!(read(Notation::Common, text).map(|it| it.pile()), Ok(pile(cards)), "{text}");
    }
    let suited = read(Notation::Ids, "[0, 54, 107]").map(|cards| cards.suited().to_string());
    assert_eq!(suited.as_deref(), Ok("♥3♥3R"));
    assert!(read(Notation::Ids, "[108]").is_err());
}

#[test]
fn wild_ranks_keep_the_order_in_which_they_are_written() {
    for (text, wilds) in [("", ""), ("7", "7"), ("9, 7", "97"), ("１０ ２", "T2"), ("♠k", "K")]
    {
        assert_eq!(text.parse::<Wilds>().map(|it| it.to_string()).as_deref(), Ok(wilds));
    }
    for text in ["77", "B", "789"] {
        assert_eq!(text.parse::<Wilds>(), Err(CardsError::NotWilds), "{text}");
    }
}
