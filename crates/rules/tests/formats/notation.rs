use dizhu_rules::{
    BySeat, Card, CardSet, Cards, CardsError, Deal, DealError, Hand, Language, Localize, Notation,
    Rank, Reading, ReadingError, Rules, Seat, Suit,
};
use proptest::prelude::*;

fn ranks(notation: Notation, text: &str) -> String {
    notation.parse(text).unwrap_or_else(|error| panic!("{text}: {error}")).hand().to_string()
}

fn refusal(text: &str) -> CardsError {
    text.parse::<Hand>().expect_err(text)
}

#[test]
fn cards_read_however_they_are_typed() {
    for (text, expected) in [
        ("a k q j 10", "TJQKA"),
        ("t10 0", "TTT"),
        ("1010100", "TTTT"),
        ("3,4、5+6-7/8|9\tj", "3456789J"),
        ("３，１０　ｋ＋Ａ｜２／４－５", "345TKA2"),
        ("\u{feff}3\u{a0}4\u{200b}5\r\n", "345"),
        ("yz", "BR"),
        ("Rb", "BR"),
        ("XW dw", "BR"),
        ("大王小王", "BR"),
        ("大鬼 小鬼", "BR"),
        ("3333+王炸", "3333BR"),
        ("", ""),
    ] {
        assert_eq!(ranks(Notation::Common, text), expected, "{text}");
    }
}

#[test]
fn a_suit_goes_before_or_after_its_rank() {
    for text in [
        "♠3♥10B",
        "3♠10♥B",
        "B3♠ ♥10",
        "♠ 3 ♥ 10 B",
        "3 ♠ 10 ♥ B",
        "♠\u{fe0f}3 ❤\u{fe0f}T y",
        "小王黑桃3红桃10",
    ] {
        assert_eq!(text.parse::<CardSet>().unwrap().to_string(), "♠3♥TB", "{text}");
    }
    assert_eq!("方块J 梅花J".parse::<CardSet>().unwrap().to_string(), "♦J♣J");
}

#[test]
fn what_could_be_read_two_ways_is_refused() {
    assert_eq!(refusal("x"), CardsError::AmbiguousX);
    assert_eq!(refusal("1 0"), CardsError::AmbiguousOne);
    assert_eq!(refusal("3♠4"), CardsError::AmbiguousSuit(Suit::Spades));
    assert!(refusal("11").is_ambiguous() && !refusal("H").is_ambiguous());
}

#[test]
fn what_no_deck_holds_is_refused() {
    assert_eq!(refusal("33333"), CardsError::TooMany(Rank::THREE));
    assert_eq!(refusal("B 小王"), CardsError::TooMany(Rank::SMALL_JOKER));
    assert_eq!(refusal("♠3 3♠"), CardsError::Twice(Card::new(Rank::THREE, Suit::Spades)));
    assert_eq!(refusal("♠10 ♠10").to_string(), "♠10 is there twice");
    assert_eq!(refusal("♠♥3"), CardsError::SuitWithoutRank(Suit::Spades));
    assert_eq!(refusal("♣B"), CardsError::SuitWithoutRank(Suit::Clubs));
    assert_eq!(refusal("3 4 h"), CardsError::NotACard('H'));
    assert_eq!("♠3 4".parse::<CardSet>(), Err(CardsError::NeedsSuit(Rank::FOUR)));
    assert_eq!("♠3♠4".parse::<Card>(), Err(CardsError::NotOneCard));
}

#[test]
fn the_limit_admits_the_wordiest_deck_and_no_more() {
    let suit =
        |card: Card| card.suit().map_or("", |suit| ["红桃", "方块", "黑桃", "梅花"][suit as usize]);
    let spell =
        |card: Card| format!("{}{}，　", suit(card), card.rank().localize(Language::Chinese));
    assert_eq!(CardSet::DECK.iter().map(spell).collect::<String>().parse(), Ok(CardSet::DECK));
    assert_eq!(refusal(&" ".repeat(Notation::MAX_TEXT + 1)), CardsError::TooLong);
}

#[test]
fn a_named_notation_wins_over_the_common_spellings() {
    assert_eq!(ranks(Notation::DouZero, "10 X d"), "TBR");
    assert_eq!(ranks(Notation::DouZero, "xw dw"), "BR");
    assert_eq!(ranks(Notation::Ratel, "10 s x"), "TABR");
    assert_eq!(Notation::DouZero.parse("1"), Err(CardsError::AmbiguousOne));
}

#[test]
fn seventeen_depends_on_who_wrote_it() {
    assert_eq!(ranks(Notation::DouZero, "[3, 14, 17, 20, 30]"), "3A2BR");
    assert_eq!(ranks(Notation::Ratel, "[3, 14, 15, 16, 17]"), "3A2BR");
    assert_eq!(
        Notation::Ids.numbers([0, 17, 51, 52, 56]).unwrap().suited().to_string(),
        "♥3♦7♣2BR"
    );
    assert_eq!(refusal("[17]"), CardsError::NumbersNeedNotation);
    for (notation, number) in [
        (Notation::DouZero, 15),
        (Notation::Ratel, 2),
        (Notation::Ids, 54),
        (Notation::Ids, -1),
        (Notation::Ids, 256),
    ] {
        assert_eq!(
            notation.numbers([number]),
            Err(CardsError::NotACardNumber { number, notation })
        );
    }
    assert_eq!(Notation::Ids.numbers([53, 56]), Err(CardsError::TooMany(Rank::BIG_JOKER)));
}

#[test]
fn a_pass_is_a_move_but_not_cards() {
    for word in ["pass", " P\r\n", "ＰＡＳＳ", "过", "不出", "不要"] {
        assert_eq!(Notation::Common.parse_move(word), Ok(None), "{word}");
        assert!(word.parse::<Hand>().is_err());
    }
    assert_eq!(Notation::Common.parse_move(" "), Ok(Some(Cards::default())));
}

#[test]
fn a_message_never_carries_an_escape_code() {
    for language in [Language::English, Language::Chinese] {
        assert!(refusal("\x1b[2J").localize(language).contains("\\u{1b}"));
    }
}

#[test]
fn a_stated_reading_binds_and_an_unstated_one_beats_the_table() {
    let (rules, cards) = (Rules::casual(), "555666777888".parse().unwrap());
    let choose = |text: &str, over| text.parse::<Reading>()?.choose(&rules, cards, over);
    let read = |text, over| Reading::from(choose(text, over).unwrap()).to_string();
    assert_eq!(read("", None), "plane:4:5");
    assert_eq!(read("飞机带单", None), "plane_solos:3:6");
    assert_eq!(read("plane_solos:3:5", None), "plane_solos:3:5");
    assert_eq!(read("", rules.classify("333444555 9TJ".parse().unwrap()).ok()), "plane_solos:3:6");
    assert!(
        matches!(choose("bomb", None), Err(ReadingError::NotThatReading(all)) if all.len() == 3)
    );
    assert!(matches!(choose("plane:four", None), Err(ReadingError::Malformed(_))));
}

#[test]
fn a_typed_deal_keeps_the_suits_that_it_names() {
    let deal = |hands: [&str; 3]| {
        let hands = BySeat::from_fn(|seat| hands[seat.index()].parse().unwrap());
        Deal::from_cards(hands, "2BR".parse().unwrap(), Seat::FIRST)
    };
    let (second, third) = ("33339TJQQQKKKAAA2", "4444678999TTTJJJ ♥2");
    let two = Card::new(Rank::TWO, Suit::Hearts);
    assert!(
        deal(["5555666777888QKA2", second, third])
            .unwrap()
            .hand(Seat::FIRST.previous())
            .contains(two)
    );
    assert_eq!(deal(["5555666777888QKA ♥2", second, third]), Err(DealError::DealtTwice(two)));
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn what_is_written_reads_back(ids in prop::collection::vec(0..54u8, 0..54)) {
        let cards: CardSet = ids.into_iter().filter_map(Card::from_id).collect();
        let hand = cards.hand();
        prop_assert_eq!(cards.to_string().parse(), Ok(cards));
        prop_assert_eq!(Notation::Ids.numbers(cards.iter().map(|card| card.id().into())).map(Cards::suited), Ok(cards));
        for text in [hand.to_string(), hand.localize(Language::English), hand.localize(Language::Chinese)] {
            prop_assert_eq!(text.parse(), Ok(hand));
        }
    }

    #[test]
    fn any_text_is_cards_or_a_printable_error(text in "[0-9jqkaxdwbs♠♥小大王黑桃\\[\\], :-]{0,12}|\\PC{0,8}|(?s).{0,8}") {
        for notation in Notation::ALL {
            match notation.parse(&text) {
                Ok(cards) => prop_assert!(cards.hand().contains(cards.suited().hand())),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
        if let Err(error) = text.parse::<Reading>() {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
