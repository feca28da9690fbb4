//! What the server tells, in words. Those for the game itself come from [`narrate`].

use std::num::NonZero;

use dizhu_rules::narrate::{self, Moment};
use dizhu_rules::variant::{self, Variant};
use dizhu_rules::{Auction, Bid, Card, Language, Localize, Rank, Seat, Side, Spring};

use crate::wire::{Action, Game, Options, Play, Stakes, name_of};

/// How many turns after `own` the seat plays.
pub(crate) fn place(seat: Seat, own: Seat) -> usize {
    Variant::Classic.turns_between(own.into(), seat.into())
}

/// What the player in a [`place`] is called, away from a server.
pub(crate) fn neighbour(place: usize, language: Language) -> &'static str {
    narrate::neighbour(Variant::Classic, place, language)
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

/// The ranks in the order given, with a space between unlike ones and between tens: `888 10 10`.
pub(crate) fn ranks(cards: &[Card], language: Language) -> String {
    let alike = cards.chunk_by(|a, b| a.rank() == b.rank());
    let spell = |cards: &[Card]| {
        let rank = cards[0].rank().localize(language);
        let gap = if rank.chars().count() > 1 { " " } else { "" };
        vec![rank; cards.len()].join(gap)
    };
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
    let action = match *action {
        Action::Play(ref play) => return ranks(&play.cards, language),
        Action::Bid { bid } => Bid::new(bid).map(variant::Action::Bid),
        Action::Double { yes } => Some(variant::Action::Double(yes)),
        Action::Open { yes } => Some(variant::Action::Open(yes)),
        Action::Pass => Some(variant::Action::Pass),
        Action::Unknown => None,
    };
    let auction = Auction::ALL.iter().copied().find(|auction| auction.name() == game.auction);
    let moment = Moment {
        auction: auction.unwrap_or(Auction::Points),
        is_called: game.history.iter().take(before).any(|earlier| earlier.action.is_yes()),
        is_landlord: game.landlord == Some(seat),
    };
    action.map_or("?".into(), |action| capitalised(moment.words(action, language)))
}

fn capitalised(mut words: String) -> String {
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words
}

pub(crate) fn winner(side: Side, language: Language) -> &'static str {
    narrate::winner(Variant::Classic, side, language)
}

/// The sum behind the stake that all share.
pub(crate) fn stake(told: &Stakes, language: Language) -> String {
    let mut stakes = dizhu_rules::Stakes::default();
    stakes.bid = Bid::new(told.bid).unwrap_or_default();
    stakes.robs = told.robs;
    stakes.open_hand = told.open_hand;
    stakes.bombs = told.bombs;
    stakes.spring = told.spring.map(|side| match side {
        Side::Landlord => Spring::Landlord,
        Side::Farmers => Spring::Farmers,
    });
    stakes.cap = told.cap.and_then(NonZero::new);
    narrate::stake(&variant::Stakes::from_classic(stakes, None), language)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_tens_are_told_apart() {
        let cards = [22, 21, 20, 29, 28].map(|id| Card::from_id(id).unwrap());
        assert_eq!(ranks(&cards, Language::English), "888 10 10");
    }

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
            "Stake: 1 (bid) × 4 (2 robs) × 2 (open hand) × 2 (1 bomb) × 2 (anti-spring), capped at × 16 = 16"
        );
    }
}
