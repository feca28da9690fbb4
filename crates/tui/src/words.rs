//! Seats, actions and stakes in words.

use dizhu_rules::{Card, Language, Localize, Rank, Seat, Side};

use crate::wire::{Action, Game, Options, Play, Stakes, name_of};

/// How many turns after `own` the seat plays.
pub(crate) fn place(seat: Seat, own: Seat) -> usize {
    (seat.index() + 3 - own.index()) % 3
}

/// What the player in a [`place`] is called, away from a server.
pub(crate) fn neighbour(place: usize, language: Language) -> &'static str {
    language.pick(["You", "Right", "Left"], ["你", "下家", "上家"])[place]
}

/// A bot's name on a server. The browsers at the table call it the same.
pub(crate) fn bot(seat: Seat, language: Language) -> &'static str {
    language.pick(["Bolt", "Chip", "Dot"], ["阿铁", "小智", "豆豆"])[seat.index()]
}

pub(crate) fn preset<'a>(id: Option<&'a str>, options: &'a Options, language: Language) -> &'a str {
    id.map_or(language.pick("House rules", "自定义规则"), |id| name_of(&options.presets, id))
}

pub(crate) fn clock(seconds: u64, language: Language) -> String {
    match seconds {
        0 => language.pick("no clock", "不限时").into(),
        _ => language.pick(format!("{seconds} s a turn"), format!("每步 {seconds} 秒")),
    }
}

pub(crate) fn on_or_off(on: bool, language: Language) -> &'static str {
    if on { language.pick("on", "开") } else { language.pick("off", "关") }
}

pub(crate) fn score(points: i64) -> String {
    if points == 0 { "0".into() } else { format!("{points:+}") }
}

/// The ranks in the order given, with a space between unlike ones: `888 10`.
pub(crate) fn ranks(cards: &[Card], language: Language) -> String {
    let alike = cards.chunk_by(|a, b| a.rank() == b.rank());
    let spell = |cards: &[Card]| cards[0].rank().localize(language).repeat(cards.len());
    alike.map(spell).collect::<Vec<_>>().join(" ")
}

/// The ranks of a play's body, which tell two readings of one kind apart.
pub(crate) fn body(play: &Play, language: Language) -> String {
    let highest = Rank::from_index(play.rank.index() + usize::from(play.length.saturating_sub(1)));
    match highest.filter(|highest| *highest != play.rank) {
        Some(highest) => format!("{}-{}", play.rank.localize(language), highest.localize(language)),
        None => play.rank.localize(language),
    }
}

/// What a seat says in taking an action after the first `before` moves of the game.
pub(crate) fn action(
    action: &Action,
    seat: Seat,
    game: &Game,
    before: usize,
    language: Language,
) -> String {
    let called = game.history.iter().take(before).any(|earlier| earlier.action.is_yes());
    let (english, chinese) = match (action, game.auction.as_str()) {
        (Action::Play(play), _) => return ranks(&play.cards, language),
        (Action::Bid { bid: 0 }, "rob") if called => ("Pass", "不抢"),
        (Action::Bid { bid: 0 }, _) => ("Pass", "不叫"),
        (Action::Bid { .. }, "rob") if called => ("Rob", "抢地主"),
        (Action::Bid { .. }, "rob" | "call") => ("Call", "叫地主"),
        (Action::Bid { bid }, _) => {
            return language.pick(format!("Bid {bid}"), format!("叫 {bid} 分"));
        }
        (Action::Double { yes: true }, _) if game.landlord == Some(seat) => ("Redouble", "再加倍"),
        (Action::Double { yes: true }, _) => ("Double", "加倍"),
        (Action::Double { yes: false }, _) => ("No double", "不加倍"),
        (Action::Open { yes: true }, _) => ("Open hand", "明牌"),
        (Action::Open { yes: false }, _) => ("Keep it hidden", "不明牌"),
        (Action::Pass, _) => ("Pass", "不出"),
        (Action::Unknown, _) => ("?", "?"),
    };
    language.pick(english, chinese).into()
}

pub(crate) fn winner(side: Side, language: Language) -> &'static str {
    match side {
        Side::Landlord => language.pick("The landlord wins", "地主获胜"),
        Side::Farmers => language.pick("The farmers win", "农民获胜"),
    }
}

/// The sum behind the stake that all share: `Bid 3 · 1 bomb ×2 · spring ×2 · stake 12`.
pub(crate) fn stake(stakes: &Stakes, language: Language) -> String {
    let counted = |count: u8, english: &str, chinese: &str| {
        let plural = if count == 1 { "" } else { "s" };
        (count, language.pick(format!("{count} {english}{plural}"), format!("{count} {chinese}")))
    };
    let once = |happened, english: &str, chinese| {
        (u8::from(happened), language.pick(english, chinese).into())
    };
    let causes = [
        counted(stakes.robs, "rob", "次抢地主"),
        once(stakes.open_hand, "open hand", "明牌"),
        counted(stakes.bombs, "bomb", "个炸弹"),
        once(stakes.spring == Some(Side::Landlord), "spring", "春天"),
        once(stakes.spring == Some(Side::Farmers), "anti-spring", "反春"),
    ];
    let mut parts = vec![format!("{} {}", language.pick("Bid", "底分"), stakes.bid)];
    for (doublings, cause) in causes.into_iter().filter(|(doublings, _)| *doublings > 0) {
        parts.push(format!("{cause} ×{}", 2u64.saturating_pow(doublings.into())));
    }
    let cap = stakes.cap.filter(|cap| *cap == stakes.multiplier);
    parts.extend(
        cap.map(|cap| language.pick(format!("capped at ×{cap}"), format!("封顶 {cap} 倍"))),
    );
    let stake = u64::from(stakes.bid) * u64::from(stakes.multiplier);
    parts.push(language.pick(format!("stake {stake}"), format!("每家 {stake} 分")));
    parts.join(" · ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stake_names_every_doubling_and_the_cap_that_it_met() {
        let (spring, cap) = (Some(Side::Farmers), Some(16));
        let stakes = Stakes {
            bid: 1,
            robs: 2,
            bombs: 1,
            open_hand: true,
            redoubled: false,
            spring,
            cap,
            multiplier: 16,
        };
        assert_eq!(
            stake(&stakes, Language::English),
            "Bid 1 · 2 robs ×4 · open hand ×2 · 1 bomb ×2 · anti-spring ×2 · capped at ×16 · stake 16"
        );
    }
}
