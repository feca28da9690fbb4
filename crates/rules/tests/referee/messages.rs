//! Every message, in both languages.

use std::collections::HashSet;

use dizhu_rules::{
    ActionError, Bid, Card, DealError, Kind, Language, Localize, NoPlay, Phase, PlayError,
    PositionError, Rank, Seat, Suit,
};

use crate::support::{hand, play};

/// Each must be in its own script, with no full stop, and differ from the others.
fn assert_worded<T: Localize>(items: &[T]) {
    let is_han = |c: char| ('一'..='龥').contains(&c);
    for language in [Language::English, Language::Chinese] {
        let texts: HashSet<String> = items.iter().map(|item| item.localize(language)).collect();
        assert_eq!(texts.len(), items.len(), "{texts:?}");
        for text in texts {
            let has_english = text.chars().any(|c| c.is_ascii_lowercase());
            let scripts = (has_english, text.chars().any(is_han));
            assert_eq!(scripts, language.pick((true, false), (false, true)), "{text}");
            assert!(!text.ends_with(['.', '。']), "{text}");
        }
    }
}

#[test]
fn kinds_and_the_reasons_for_no_play_are_worded() {
    use NoPlay::*;
    assert_worded(Kind::ALL);
    assert_worded(&[
        Empty,
        TooManyCards,
        Banned(Kind::TrioPair),
        RepeatedKickers,
        BothJokers,
        AdjacentTrio,
        TwinPairs,
        BodyKicker,
        ChainPastAce,
        ChainGap,
        ChainTooShort(Kind::Straight),
        WrongKickers,
        NoShape,
    ]);
}

#[test]
fn refused_actions_are_worded() {
    use ActionError::*;
    let phases = [Phase::Auction, Phase::Doubling, Phase::Opening, Phase::Play, Phase::Over];
    assert_worded(&phases.map(WrongPhase));
    let too_low = |over| Play(PlayError::DoesNotBeat { play: play("3"), over: play(over) });
    assert_worded(&["4", "44", "45678", "4444", "BR"].map(too_low));
    assert_worded(&[
        BidTooLow { highest: Bid::TWO },
        BidIsYesOrNo,
        MustLead,
        NotHeld { missing: hand("R") },
        CardNotHeld(Card::SMALL_JOKER),
        CardsAreNotThePlay(play("3")),
        TooFewCards { held: 1 },
        CannotBeHeld { cards: hand("3") },
    ]);
}

#[test]
fn impossible_deals_and_positions_are_worded() {
    use PositionError::*;
    let (found, expected, most, cards) = (1, 3, 17, hand("3"));
    assert_worded(&[
        DealError::HandSize { seat: Seat::FIRST, found, expected },
        DealError::KittySize { found, expected },
        DealError::NotTheDeck { extra: cards, missing: hand("B") },
        DealError::DealtTwice(Card::BIG_JOKER),
    ]);
    assert_worded(&[
        HandSize { found, expected },
        KittySize { found, expected },
        MoreThanTheDeck(cards),
        LandlordMustHold(cards),
        NoLandlord,
        HandNotOpened,
        CardsLeft { found, most },
        LandlordHasNotLed,
        LeaderHasNotPlayed,
        PlayToBeat(play("3")),
        TooManySeen { found, most },
    ]);
}

#[test]
fn people_see_the_body_first_and_a_ten_as_10() {
    assert_eq!(play("356667778889").localize(Language::English), "888777666 953");
    assert_eq!(play("TTTR").localize(Language::Chinese), "10 10 10 大王");
    assert_eq!(play("TTT3").to_string(), "3TTT");
    let ten = Card::new(Rank::TEN, Suit::Spades);
    assert_eq!(ActionError::CardNotHeld(ten).to_string(), "the hand is missing ♠10");
    assert_eq!(DealError::DealtTwice(ten).to_string(), "♠10 is dealt twice");
}
