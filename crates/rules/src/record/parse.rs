//! Reading the text form.

use super::keys::Key;
use super::lines::Line;
use super::{GameFault, Record, RecordError, RecordFault, json};
use crate::notation::typed::{fold, yes_or_no};
use crate::variant::{
    Action, ActionError, BySeat, CardSet, Cards, Deal, DealError, Factor, Game, Seat, Setup,
    Variant, Wilds,
};
use crate::{Bid, Notation, Phase, Reading, RulesError};

/// A line with its keyword taken off.
struct Entry {
    line: usize,
    key: Key,
    /// The player's name, for a hand.
    name: String,
    /// The rest, folded.
    value: String,
}

impl Entry {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.value.split([' ', ',', '/']).filter(|word| !word.is_empty())
    }

    fn cards(&self, variant: Variant) -> Result<Cards, RecordError> {
        let cards = Notation::Common.parse_in(variant, &self.value);
        cards.map_err(|error| RecordFault::Cards(error).at(self.line))
    }

    fn rules<T>(&self, read: impl Fn(&str) -> Result<T, RulesError>) -> Result<T, RecordError> {
        read(&self.value).map_err(|error| RecordFault::Rules(error).at(self.line))
    }
}

/// What stands in for the lines that a record lacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Assumed {
    pub setup: Setup,
    pub wilds: Wilds,
}

/// Reads the lines of one record, of which there is at least one.
pub(super) fn record(lines: &[Line], mut assumed: Assumed) -> Result<Record, RecordError> {
    let entries = entries(lines)?;
    let find = |key| find(&entries, key);
    if let Some(title) = find(Key::Title).filter(|title| !title.value.is_empty()) {
        if !title.value.trim_start_matches('v').parse().is_ok_and(json::is_known) {
            return Err(RecordFault::UnknownVersion.at(title.line));
        }
        assumed = Assumed::default();
    }
    let setup = setup(&entries, assumed.setup)?;
    let variant = setup.variant();
    let (deal, suits_known) = deal(&entries, setup, assumed.wilds)?;
    let name = |seat| find(Key::Hand(seat)).map(|entry| entry.name.clone()).unwrap_or_default();
    let players = BySeat::from_fn(variant, name);

    let mut game = Game::new(deal);
    for key in [Key::Bids, Key::Doubles, Key::Open] {
        find(key).map_or(Ok(()), |entry| declare(&mut game, entry))?;
    }
    let plays: Vec<_> = entries.iter().filter(|entry| entry.key == Key::Plays).collect();
    let reader = PlayReader::new(&plays, suits_known);
    for entry in plays {
        reader.read_line(&mut game, entry)?;
    }

    let record = Record::from(game).with_players(players);
    if let Some(entry) = find(Key::Scores) {
        let scores: Option<Vec<i64>> = entry.words().map(|word| word.parse().ok()).collect();
        let scores = scores.and_then(|scores| BySeat::from_vec(variant, scores));
        scores
            .ok_or(RecordFault::NotScores)
            .and_then(|scores| record.check_scores(scores))
            .map_err(|fault| fault.at(entry.line))?;
    }
    Ok(record)
}

fn find(entries: &[Entry], key: Key) -> Option<&Entry> {
    entries.iter().find(|entry| entry.key == key)
}

fn setup(entries: &[Entry], assumed: Setup) -> Result<Setup, RecordError> {
    let variant = find(entries, Key::Variant).map(|entry| entry.rules(str::parse)).transpose()?;
    let dealing = find(entries, Key::Dealing).map(|entry| entry.rules(str::parse)).transpose()?;
    let own =
        Setup::new(variant.unwrap_or(assumed.variant()), dealing.unwrap_or(assumed.dealing()));
    match find(entries, Key::Rules) {
        Some(entry) => entry.rules(|text| own.with_rules(text)),
        None if own == Setup::new(assumed.variant(), assumed.dealing()) => Ok(assumed),
        None => Ok(own),
    }
}

/// The deal, and whether every card of its hands was written with a suit.
fn deal(entries: &[Entry], setup: Setup, assumed: Wilds) -> Result<(Deal, bool), RecordError> {
    let find = |key| find(entries, key);
    let start = entries.first().map_or(1, |entry| entry.line);
    let variant = setup.variant();
    let first_bidder = find(Key::FirstBidder).map_or(Ok(Seat::FIRST), |entry| {
        // With two players, the deal has better words for seat 2.
        let seat = seat(&entry.value).filter(|seat| seat.index() < variant.seats().len().max(3));
        seat.ok_or(RecordFault::NotASeat.at(entry.line).in_part(&entry.value))
    })?;
    for entry in entries {
        if let Key::Hand(seat) = entry.key
            && seat.index() >= variant.seats().len()
        {
            return Err(GameFault::Deal(DealError::NoSuchSeat(seat)).at(entry.line));
        }
    }
    let mut hands = BySeat::<Cards>::new(variant);
    for seat in variant.seats() {
        let entry = find(Key::Hand(seat)).ok_or(GameFault::MissingHand(seat).at(start))?;
        hands[seat] = entry.cards(variant)?;
    }
    let kitty = find(Key::Kitty).ok_or(RecordFault::MissingKitty.at(start))?;
    let wilds = match find(Key::Wilds) {
        Some(entry) => {
            entry.value.parse().map_err(|error| RecordFault::Cards(error).at(entry.line))?
        }
        None if variant.wild_ranks() == 0 => Wilds::NONE,
        None if assumed.is_empty() => return Err(RecordFault::MissingWilds.at(start)),
        None => assumed,
    };
    let deal = Deal::new(setup, hands, kitty.cards(variant)?, wilds, first_bidder);
    let deal = deal.map_err(|error| {
        let culprit = match error {
            DealError::HandSize { seat, .. } => find(Key::Hand(seat)),
            DealError::Wilds { .. } => find(Key::Wilds),
            DealError::NoSuchSeat(_) => find(Key::FirstBidder),
            _ => None,
        };
        GameFault::Deal(error).at(culprit.unwrap_or(kitty).line)
    })?;
    if let Some(aside) = find(Key::Aside)
        && aside.cards(variant)?.pile() != deal.aside().pile()
    {
        return Err(RecordFault::WrongAside.at(aside.line));
    }
    Ok((deal, hands.values().all(|hand| hand.suited().pile() == hand.pile())))
}

fn entries(lines: &[Line]) -> Result<Vec<Entry>, RecordError> {
    let mut entries: Vec<Entry> = Vec::new();
    for Line { number: line, text } in lines {
        let folded = fold(text).replace([';', '。'], ",");
        let (key, mut value) = match Key::split(&folded) {
            Some(split) => split,
            None if entries.last().is_some_and(|last| last.key == Key::Plays) => {
                (Key::Plays, &*folded)
            }
            None => return Err(RecordFault::UnknownLine.at(*line).in_part(text)),
        };
        if key != Key::Plays && entries.iter().any(|entry| entry.key == key) {
            return Err(RecordFault::RepeatedLine.at(*line).in_part(text));
        }
        let mut name = "";
        if matches!(key, Key::Hand(_)) && value.trim_start().starts_with('(') {
            // The name comes from the text as it was typed, and may itself have brackets in it.
            let opened = text.split_once(['(', '（']).map_or("", |(_, rest)| rest);
            name = opened.rsplit_once([')', '）']).map_or("", |(name, _)| name);
            value = value.rsplit_once(')').map_or(value, |(_, rest)| rest);
        }
        let value = value.trim_start_matches([' ', ':']).trim_end_matches([' ', '.']).to_owned();
        entries.push(Entry { line: *line, key, name: name.to_owned(), value });
    }
    Ok(entries)
}

fn seat(text: &str) -> Option<Seat> {
    let text = text.trim_end_matches(',');
    match Key::split(text) {
        Some((Key::Hand(seat), "")) => Some(seat),
        _ => Seat::from_index(text.parse().ok()?),
    }
}

fn bid(word: &str) -> Option<Bid> {
    match word {
        "pass" | "p" | "不叫" | "不抢" | "不搶" | "过" | "過" => Some(Bid::PASS),
        "call" | "rob" | "叫" | "抢" | "搶" | "叫地主" | "抢地主" | "搶地主" => {
            Some(Bid::ONE)
        }
        _ => Bid::new(word.trim_end_matches('分').parse().ok()?),
    }
}

fn agrees(word: &str) -> Option<bool> {
    match word {
        "加倍" | "再加倍" | "明牌" => Some(true),
        "不加" | "不加倍" | "不再加倍" | "不明牌" => Some(false),
        _ => yes_or_no(word),
    }
}

fn factor(word: &str) -> Option<Factor> {
    match word.trim_matches(['x', '×', '倍']) {
        "1" => Some(Factor::One),
        "2" | "double" => Some(Factor::Two),
        "4" | "super" | "超级加" | "超級加" => Some(Factor::Four),
        _ => agrees(word).map(|doubles| if doubles { Factor::Two } else { Factor::One }),
    }
}

/// Applies a line of bids, of doubles, or the open hand.
fn declare(game: &mut Game, entry: &Entry) -> Result<(), RecordError> {
    for word in entry.words().filter(|word| *word != "分") {
        let action = match entry.key {
            Key::Bids => bid(word).map(Action::Bid).ok_or(RecordFault::NotABid),
            Key::Doubles if game.board().setup().house().secret_doubling => {
                factor(word).map(Action::Factor).ok_or(RecordFault::NotAFactor)
            }
            Key::Doubles => agrees(word).map(Action::Double).ok_or(RecordFault::NotYesOrNo),
            _ => agrees(word).map(Action::Open).ok_or(RecordFault::NotYesOrNo),
        };
        let outcome = action.and_then(|action| {
            decline_until(game, action.phase());
            // A no from somebody who was never asked changes nothing.
            let unasked =
                game.board().landlord().is_some() && game.board().phase() != action.phase();
            if unasked && matches!(action, Action::Double(false) | Action::Open(false)) {
                return Ok(());
            }
            Ok(game.apply(action).map_err(|error| GameFault::Refused(game.turn(), error))?)
        });
        outcome.map_err(|fault| fault.at(entry.line).in_part(word))?;
    }
    Ok(())
}

/// Where a record goes on without a word on doubling or the open hand, nobody did either.
fn decline_until(game: &mut Game, phase: Phase) {
    for skipped in [Phase::Doubling, Phase::Opening] {
        if skipped == phase {
            break;
        }
        while let Some(no) = game.board().refusal().filter(|no| no.phase() == skipped) {
            game.apply(no).expect("anybody may decline to double or to open");
        }
    }
}

struct PlayReader {
    /// Whether the record puts commas between its moves, so that a space never ends one.
    has_commas: bool,
    /// The physical cards that any move names, or `None` if the deal's suits were made up.
    named: Option<CardSet>,
}

impl PlayReader {
    fn new(plays: &[&Entry], suits_known: bool) -> Self {
        let has_commas = plays.iter().any(|entry| entry.value.trim_end_matches(',').contains(','));
        let separators: &[char] = if has_commas { &[',', '('] } else { &[',', '(', ' '] };
        let moves = plays.iter().flat_map(|entry| entry.value.split(separators));
        let named = moves.filter_map(|text| text.parse().ok()).map(Cards::suited);
        Self { has_commas, named: suits_known.then(|| named.fold(CardSet::EMPTY, |a, b| a + b)) }
    }

    fn read_line(&self, game: &mut Game, entry: &Entry) -> Result<(), RecordError> {
        let read = |game: &mut Game, text: &str| {
            self.read_move(game, text).map_err(|fault| fault.at(entry.line).in_part(text))
        };
        for text in entry.value.split(',').map(str::trim).filter(|text| !text.is_empty()) {
            if self.has_commas || !text.contains(' ') {
                read(game, text)?;
                continue;
            }
            // `3 4 5 6 7` may be a straight or five solos, so both are tried.
            let mut whole = game.clone();
            let as_one = read(&mut whole, text);
            let as_several =
                text.replace(" (", "(").split_whitespace().try_for_each(|word| read(game, word));
            match (as_one, as_several) {
                (Ok(()), Ok(())) if whole != *game => {
                    return Err(RecordFault::AmbiguousMoves.at(entry.line).in_part(text));
                }
                (Ok(()), _) => *game = whole,
                (Err(_), as_several) => as_several?,
            }
        }
        Ok(())
    }

    fn read_move(&self, game: &mut Game, text: &str) -> Result<(), RecordFault> {
        let (cards, reading) = text.split_once('(').unwrap_or((text, ""));
        let cards = Notation::Common.parse_move_in(game.board().variant(), cards);
        let cards = cards.map_err(RecordFault::Cards)?;
        let reading: Reading =
            reading.trim_end_matches(')').parse().map_err(RecordFault::Reading)?;
        decline_until(game, Phase::Play);
        let over = GameFault::Refused(None, ActionError::WrongPhase(Phase::Over));
        let seat = game.turn().ok_or(over)?;
        let refused = |error| GameFault::Refused(Some(seat), error).into();
        let Some(cards) = cards else { return game.apply(Action::Pass).map_err(refused) };

        let board = game.board();
        let play = board.plays().choose(cards.pile(), reading, board.to_beat());
        let play = play.map_err(GameFault::Reading)?;
        let Some(named) = self.named else {
            return game.apply(Action::Play(play)).map_err(refused);
        };
        // A card written with no suit must not take one that a later move names.
        let held = game.view(seat).cards();
        let spare =
            Some(cards.pick_from(held - named)).filter(|spare| spare.pile() == cards.pile());
        game.play_cards(play, spare.unwrap_or(cards.pick_from(held))).map_err(refused)
    }
}
