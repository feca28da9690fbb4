//! Writing the text form.

use super::keys::Key;
use super::{Record, VERSION};
use crate::{
    Action, Auction, Bid, Board, BySeat, CardSet, Event, Language, Localize, Phase, Play, Reading,
};

pub(super) fn text(record: &Record, language: Language, suits: bool) -> String {
    let (board, deal) = (record.game.board(), record.game.deal());
    let writer = Writer { board, language, suits };
    let colon = language.pick(": ", "：");
    let line = |key: Key, value: String| format!("{}{colon}{value}", key.word(language));

    let mut lines = vec![format!("{} {VERSION}", Key::Title.word(language))];
    lines.push(line(Key::Rules, board.rules().to_string()));
    for (seat, name) in record.players.iter() {
        let name = match name.as_str() {
            "" => String::new(),
            name => language.pick(format!(" ({name})"), format!("（{name}）")),
        };
        let (key, hand) = (Key::Hand(seat).word(language), writer.hand(deal.hand(seat)));
        lines.push(format!("{key}{name}{colon}{hand}"));
    }
    lines.push(line(Key::Kitty, writer.hand(deal.kitty())));
    lines.push(line(Key::FirstBidder, deal.first_bidder().to_string()));
    for (key, phase) in
        [(Key::Bids, Phase::Auction), (Key::Doubles, Phase::Doubling), (Key::Open, Phase::Opening)]
    {
        let said = writer.events(phase);
        lines.extend((!said.is_empty()).then(|| line(key, writer.list(&said))));
    }
    let moves = writer.events(Phase::Play);
    if !moves.is_empty() {
        lines.push(line(Key::Plays, String::new()).trim_end().to_owned());
        lines.extend(tricks(&moves).into_iter().map(|trick| writer.list(trick)));
    }
    lines
        .extend(board.settlement().map(|settlement| line(Key::Scores, scores(&settlement.scores))));
    lines.join("\n")
}

pub(super) fn scores(scores: &BySeat<i64>) -> String {
    scores.values().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

/// The moves, cut after each second pass in a row.
fn tricks(mut moves: &[Event]) -> Vec<&[Event]> {
    let mut tricks = Vec::new();
    while !moves.is_empty() {
        let passes =
            moves.windows(2).position(|two| two.iter().all(|event| event.action == Action::Pass));
        let (trick, rest) = moves.split_at(passes.map_or(moves.len(), |first| first + 2));
        tricks.push(trick);
        moves = rest;
    }
    tricks
}

struct Writer<'a> {
    board: &'a Board,
    language: Language,
    suits: bool,
}

impl Writer<'_> {
    fn events(&self, phase: Phase) -> Vec<Event> {
        self.board.history().iter().copied().filter(|event| event.action.phase() == phase).collect()
    }

    fn hand(&self, cards: CardSet) -> String {
        if self.suits { self.suited(cards) } else { cards.hand().localize(self.language) }
    }

    /// The cards with their suits, from high to low.
    fn suited(&self, cards: CardSet) -> String {
        let mut cards: Vec<_> = cards.iter().collect();
        cards.reverse();
        cards.iter().map(|card| card.localize(self.language)).collect()
    }

    fn list(&self, events: &[Event]) -> String {
        let mut called = false;
        let word = |event: &Event| match event.action {
            Action::Bid(bid) => {
                let word = self.bid(bid, called);
                called |= bid != Bid::PASS;
                word
            }
            Action::Double(true) | Action::Open(true) => self.language.pick("yes", "是").into(),
            Action::Double(false) | Action::Open(false) => self.language.pick("no", "否").into(),
            Action::Pass => self.language.pick("pass", "过").into(),
            Action::Play(play) => self.play(play, event.cards),
        };
        events.iter().map(word).collect::<Vec<_>>().join(self.language.pick(", ", "，"))
    }

    fn bid(&self, bid: Bid, called: bool) -> String {
        let for_points = matches!(self.board.rules().auction, Auction::Points | Auction::Open);
        let (english, chinese) = match (bid == Bid::PASS, called) {
            (false, _) if for_points => return format!("{bid}{}", self.language.pick("", "分")),
            (true, true) if !for_points => ("pass", "不抢"),
            (true, _) => ("pass", "不叫"),
            (false, false) => ("call", "叫地主"),
            (false, true) => ("rob", "抢地主"),
        };
        self.language.pick(english, chinese).into()
    }

    /// One word, with the reading if the cards have several.
    fn play(&self, play: Play, cards: CardSet) -> String {
        let mut word = if self.suits {
            let body = cards.select(play.body());
            let parts = [self.suited(body), self.suited(cards - body)];
            parts.join("+").trim_end_matches('+').to_owned()
        } else {
            play.localize(self.language).replace(' ', "+")
        };
        if self.board.rules().readings(play.cards()).len() > 1 {
            word += &format!("({})", Reading::from(play).localize(self.language));
        }
        word
    }
}
