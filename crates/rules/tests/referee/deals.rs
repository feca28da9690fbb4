//! Shuffles and explicit deals.

use dizhu_rules::{BySeat, CardSet, Deal, DealError, Rules, Seat};

use crate::support::{by_seat, deck, hand, seat};

fn hands(deal: &Deal) -> BySeat<CardSet> {
    BySeat::from_fn(|seat| deal.hand(seat))
}

fn chi_squared(observed: impl IntoIterator<Item = (u32, f64)>) -> f64 {
    observed
        .into_iter()
        .map(|(seen, expected)| (f64::from(seen) - expected).powi(2) / expected)
        .sum()
}

#[test]
fn a_seed_deals_the_same_cards_in_every_release() {
    let spell = |deal: Deal| {
        let [a, b, c] = [0, 1, 2].map(|index| deal.hand(seat(index)));
        format!("{a} {b} {c} {} {}", deal.kitty(), deal.first_bidder())
    };
    assert_eq!(
        spell(Deal::from_seed(7)),
        "♥3♠3♣4♠6♣6♦7♣7♥8♠8♣8♦9♦J♦Q♠Q♠K♠A♦2 ♦4♣5♥6♦6♥9♠9♣9♦T♠T♥J♣J♥Q♣Q♦K♣K♥2♠2 \
         ♦3♣3♥4♠4♥5♠5♥7♠7♦8♥T♣T♠J♥A♦A♣2BR ♦5♥K♣A 0"
    );
    assert_eq!(
        spell(Deal::from_series(7, 1)),
        "♥3♦3♠4♣4♣5♥6♣6♦7♣7♠9♥T♦J♥K♠2♣2BR ♦5♠6♠7♥8♦8♣8♦9♣9♣T♥J♥Q♦Q♣Q♦K♠K♣K♦A \
         ♥4♦4♥5♠5♦6♥7♠8♥9♦T♠T♠J♣J♠Q♥A♣A♥2♦2 ♠3♣3♠A 0"
    );
}

#[test]
fn every_card_is_as_likely_to_go_anywhere_and_every_seat_to_bid_first() {
    const DEALS: u32 = 54_000;
    let (mut places, mut first_bidders, mut rockets) = ([[0; 4]; 54], [0; 3], 0);
    for index in 0..DEALS {
        let deal = Deal::from_series(1, index.into());
        assert_eq!(Deal::new(hands(&deal), deal.kitty(), deal.first_bidder()), Ok(deal));
        for (place, cards) in hands(&deal).values().chain([&deal.kitty()]).enumerate() {
            cards.iter().for_each(|card| places[usize::from(card.id())][place] += 1);
            rockets += u32::from(place < 3 && cards.hand().contains(hand("BR")));
        }
        first_bidders[deal.first_bidder().index()] += 1;
    }
    // Each bound is passed by chance once in a thousand: at 159, 2 and 1 degrees of freedom.
    let deals = f64::from(DEALS);
    let expected = [17.0, 17.0, 17.0, 3.0].map(|size| deals * size / 54.0);
    assert!(
        chi_squared(places.into_iter().flat_map(|seen| seen.into_iter().zip(expected))) < 224.0
    );
    assert!(chi_squared(first_bidders.map(|seen| (seen, deals / 3.0))) < 13.9);
    let together = deals * 51.0 / 54.0 * 16.0 / 53.0;
    assert!(chi_squared([(rockets, together), (DEALS - rockets, deals - together)]) < 10.9);
}

#[test]
#[cfg(feature = "os-random")]
fn deals_from_the_operating_system_differ() {
    assert_ne!(Deal::random().unwrap(), Deal::random().unwrap());
}

#[test]
fn botzone_always_starts_from_seat_0() {
    let deal = Deal::from_seed(7).with_first_bidder(seat(2));
    assert_eq!(deal.for_rules(&Rules::botzone2()).first_bidder(), Seat::FIRST);
    assert_eq!(deal.for_rules(&Rules::standard()), deal);
}

#[test]
fn ranks_that_are_not_a_deal_get_the_reason() {
    let deal = |first, kitty| {
        let hands = [first, "33339TJQQQKKKAAA2", "4444678999TTTJJJ2"].map(hand);
        Deal::from_ranks(by_seat(hands), hand(kitty), Seat::FIRST)
    };
    let first = "5555666777888QKA2";
    assert_eq!(deal(first, "2BR").unwrap().hand(Seat::FIRST).hand(), hand(first));
    assert_eq!(deal(first, "BR"), Err(DealError::KittySize { found: 2, expected: 3 }));
    assert_eq!(
        deal("5555", "2BR"),
        Err(DealError::HandSize { seat: Seat::FIRST, found: 4, expected: 17 })
    );
    assert_eq!(
        deal(first, "3BR"),
        Err(DealError::NotTheDeck { extra: hand("3"), missing: hand("2") })
    );
}

#[test]
fn a_card_cannot_be_dealt_twice() {
    let mut cards = deck();
    // The fourth three becomes a copy of the kitty's last card, which leaves the ranks as they were.
    cards[3] = cards[2];
    let part = |from: usize, size| CardSet::from_iter(cards[from..][..size].iter().copied());
    let hands = BySeat::from_fn(|seat| part(3 + 17 * seat.index(), 17));
    assert_eq!(Deal::new(hands, part(0, 3), Seat::FIRST), Err(DealError::DealtTwice(cards[2])));
}
