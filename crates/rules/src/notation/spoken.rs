//! Cards as they are called out at a table: `对A`, `三个5带4`, `3到7`.

use std::borrow::Cow;
use std::iter::successors;

use crate::Rank;

/// What says how many there are of the rank that follows.
const COUNTS: [(&[&str], usize); 8] = [
    (&["一个", "一张", "单张", "单"], 1),
    (&["一对", "对子", "对", "两个", "两张", "2个"], 2),
    (&["三个", "三张", "3个"], 3),
    (&["四个", "四张", "4个"], 4),
    (&["五个", "五张", "5个"], 5),
    (&["六个", "六张", "6个"], 6),
    (&["七个", "七张", "7个"], 7),
    (&["八个", "八张", "8个"], 8),
];
/// What stands between the ends of a straight. A hyphen does not: it only separates cards.
const RANGES: &[&str] = &["到", "to", ".."];
/// Other names of plays are not dropped like `顺子`, or `连对3到7` would read as a straight.
const NICKNAMES: [(&str, &str); 11] = [
    ("勾", "j"),
    ("圈", "q"),
    ("尖", "a"),
    ("带", "+"),
    ("顺子", " "),
    ("双王", "br"),
    ("对王", "br"),
    ("两个王", "br"),
    ("天王炸", "王炸"),
    ("四个王", "bbrr"),
    ("四王", "bbrr"),
];

/// Folded text with such phrases written out as cards. Anything else is left for the lexer to judge.
pub(super) fn spell_out(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !RANGES.iter().any(|word| text.contains(word)) {
        return text.into();
    }
    let text =
        NICKNAMES.iter().fold(text.to_owned(), |text, (word, card)| text.replace(word, card));
    let (mut cards, mut rest) = (String::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let (spelled, after) = counted(rest)
            .or_else(|| range(rest))
            .or_else(|| bomb(rest))
            .unwrap_or_else(|| (first.to_string(), &rest[first.len_utf8()..]));
        cards += &spelled;
        rest = after;
    }
    cards.to_ascii_lowercase().into()
}

fn counted(text: &str) -> Option<(String, &str)> {
    COUNTS.iter().find_map(|(words, copies)| {
        let (rank, rest) = rank(words.iter().find_map(|word| text.strip_prefix(word))?)?;
        // In `对33` the pair is already written out, and `三个55` contradicts itself.
        let copies = match successors(Some(rest), |rest| after_copy(rank, rest)).count() {
            1 => *copies,
            written if written >= *copies => 1,
            _ => return None,
        };
        Some((rank.to_string().repeat(copies), rest))
    })
}

/// What follows a card of rank `wanted`, unless that begins another phrase, as in `3个4` or `3到7`.
fn after_copy(wanted: Rank, text: &str) -> Option<&str> {
    let (found, rest) = rank(text)?;
    (found == wanted && !rest.starts_with('个') && range(text).is_none()).then_some(rest)
}

/// `4炸` or `4444炸`.
fn bomb(text: &str) -> Option<(String, &str)> {
    let (rank, mut rest) = rank(text)?;
    let cards = rank.to_string().repeat(4);
    rest = text.strip_prefix(&cards.to_ascii_lowercase()).unwrap_or(rest);
    Some((cards, rest.strip_prefix('炸')?))
}

fn range(text: &str) -> Option<(String, &str)> {
    let (first, rest) = rank(text)?;
    let (last, rest) = rank(RANGES.iter().find_map(|word| rest.trim_start().strip_prefix(word))?)?;
    let within = Rank::all().filter(|rank| (first.min(last)..=first.max(last)).contains(rank));
    Some((within.map(Rank::symbol).collect(), rest))
}

/// The rank that the text starts with, and the rest.
fn rank(text: &str) -> Option<(Rank, &str)> {
    let text = text.trim_start();
    if let Some(rest) = text.strip_prefix("10").or_else(|| text.strip_prefix('0')) {
        return Some((Rank::TEN, rest));
    }
    let rank = Rank::from_symbol(text.chars().next()?.to_ascii_uppercase())?;
    Some((rank, &text[1..]))
}

#[cfg(test)]
mod tests {
    use crate::Hand;

    #[test]
    fn called_cards_read_as_the_cards_they_name() {
        let cases = [
            ("对尖", "AA"),
            ("一对 10", "TT"),
            ("对33", "33"),
            ("三个 5 5 5", "555"),
            ("三个5带4", "4555"),
            ("三个K带K", "KKKK"),
            ("对3 3到7", "3334567"),
            ("3个圈带一对4", "44QQQ"),
            ("四个2", "2222"),
            ("3个3 3个4", "333444"),
            ("3个2带2个4", "44222"),
            ("对子9 单３", "399"),
            ("双王", "BR"),
            ("K炸", "KKKK"),
            ("4444炸", "4444"),
            ("顺子8到Q", "89TJQ"),
            ("3到7", "34567"),
            ("a to 10", "TJQKA"),
            ("9..k", "9TJQK"),
            ("3-7", "37"),
            ("10 j 小王", "TJB"),
        ];
        for (called, cards) in cases {
            assert_eq!(called.parse::<Hand>(), Ok(cards.parse().unwrap()), "{called}");
        }
    }

    #[test]
    fn a_phrase_that_names_no_cards_is_left_to_be_refused() {
        for called in ["对", "三带一", "对小王", "3到", "到7", "连对3到7", "44炸", "三个55"]
        {
            assert!(called.parse::<Hand>().is_err(), "{called}");
        }
    }
}
