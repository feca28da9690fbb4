//! Cards and bids as they are called out at a table: `对A`, `三个5带4`, `3到7`.

use dizhu_rules::Rank;

/// What says how many there are of the rank that follows.
const COUNTS: [(&[&str], usize); 4] = [
    (&["一个", "一张"], 1),
    (&["一对", "对", "两个", "两张", "2个"], 2),
    (&["三个", "三张", "3个"], 3),
    (&["四个", "四张", "4个"], 4),
];
/// What stands between the ends of a straight. A hyphen does not: it only separates cards.
const RANGES: &[&str] = &["到", "to", ".."];
const NICKNAMES: [(&str, &str); 4] = [("勾", "j"), ("圈", "q"), ("尖", "a"), ("带", " ")];

/// The text with such phrases written out as cards. Anything else is left for the parser to judge.
pub(super) fn spell_out(text: &str) -> String {
    let text =
        NICKNAMES.iter().fold(text.to_owned(), |text, (word, card)| text.replace(word, card));
    let (mut cards, mut rest) = (String::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let (spelled, after) = counted(rest)
            .or_else(|| range(rest))
            .unwrap_or_else(|| (first.to_string(), &rest[first.len_utf8()..]));
        cards += &spelled;
        rest = after;
    }
    cards
}

/// `三分` as `3分`.
pub(super) fn spell_points(text: &str) -> String {
    text.replace("一分", "1分").replace("两分", "2分").replace("二分", "2分").replace("三分", "3分")
}

fn counted(text: &str) -> Option<(String, &str)> {
    COUNTS.iter().find_map(|(words, copies)| {
        let (rank, rest) = rank(words.iter().find_map(|word| text.strip_prefix(word))?)?;
        // In `对33` the pair is already written out.
        let is_spelled = self::rank(rest).is_some_and(|(next, _)| next == rank);
        Some((rank.to_string().repeat(if is_spelled { 1 } else { *copies }), rest))
    })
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
    let length = if text.starts_with("10") { 2 } else { text.chars().next()?.len_utf8() };
    Some((text[..length].parse().ok()?, &text[length..]))
}

#[cfg(test)]
mod tests {
    use dizhu_rules::Hand;

    use super::*;

    #[test]
    fn called_cards_read_as_the_cards_they_name() {
        let cases = [
            ("对尖", "AA"),
            ("一对 10", "TT"),
            ("对33", "33"),
            ("三个5带4", "4555"),
            ("3个圈带一对4", "44QQQ"),
            ("四个2", "2222"),
            ("3到7", "34567"),
            ("a to 10", "TJQKA"),
            ("9..k", "9TJQK"),
            ("3-7", "37"),
            ("10 j 小王", "TJB"),
        ];
        for (called, cards) in cases {
            assert_eq!(spell_out(called).parse::<Hand>(), cards.parse(), "{called}");
        }
    }

    #[test]
    fn a_phrase_that_names_no_cards_is_left_to_be_refused() {
        for called in ["对", "三带一", "对小王", "3到", "到7"] {
            assert!(spell_out(called).parse::<Hand>().is_err(), "{called}");
        }
    }
}
