//! A position that somebody has set up on the analysis board.

use dizhu_ai::Endgame;
use dizhu_rules::{BySeat, Hand, Localize, Play, Reading, Rules, Seat};
use serde::Deserialize;
use serde_json::Value;

use super::Watch;
use super::hidden::Hidden;
use super::layout::Layout;
use super::solving::solve;
use crate::Refusal;
use crate::protocol::action::WireAction;

/// The body of the protocol's `POST /positions`. Seat 0 is to move.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    rules: Option<Rules>,
    /// Two or three that are open, or seat 0's alone.
    hands: Vec<String>,
    /// With one hand, how many cards the other two seats hold.
    counts: Option<[usize; 2]>,
    #[serde(default)]
    landlord: Seat,
    over: Option<String>,
    /// Of `over`, as `kind:length:rank`.
    reading: Option<String>,
    over_by: Option<Seat>,
    seen: Option<String>,
    kitty: Option<String>,
    #[serde(default)]
    moves: Vec<WireAction>,
}

enum Setup {
    Open(Box<Layout>),
    Hidden(Hidden),
}

impl Position {
    /// Whether a game could be played from it.
    pub fn check(&self) -> Result<(), Refusal> {
        self.set_up().map(drop)
    }

    /// The protocol's layout of it.
    pub fn describe(&self) -> Result<Value, Refusal> {
        match self.set_up()? {
            Setup::Open(layout) => Ok(layout.describe()),
            Setup::Hidden(hidden) => hidden.describe(),
        }
    }

    /// Solves open hands, and ranks the moves against hidden ones.
    pub fn analyze(&self, watch: &Watch) -> Result<Value, Refusal> {
        match self.set_up()? {
            Setup::Open(layout) => solve(&layout, watch),
            Setup::Hidden(hidden) => hidden.rank(watch),
        }
    }

    fn set_up(&self) -> Result<Setup, Refusal> {
        let rules = self.rules.unwrap_or_else(Rules::standard);
        let hands = self.hands.iter().map(|it| read_cards(it)).collect::<Result<Vec<_>, _>>()?;
        let over = self.play_to_beat(&rules)?;
        let to_beat = over.map(|play| (self.over_by.unwrap_or(Seat::FIRST.previous()), play));
        let three = BySeat::from_vec(hands.clone());
        let endgame = match (&hands[..], three, self.counts) {
            (&[hand], _, Some(counts)) if self.moves.is_empty() => {
                let seen = read_cards(self.seen.as_deref().unwrap_or_default())?;
                let kitty = read_cards(self.kitty.as_deref().unwrap_or_default())?;
                let hidden = Hidden::new(rules, hand, counts, self.landlord, to_beat, seen, kitty)?;
                return Ok(Setup::Hidden(hidden));
            }
            (&[first, second], _, None) => Endgame::two_hands(rules, [first, second], over),
            (_, Some(hands), None) => {
                Endgame::three_hands(rules, hands, self.landlord, Seat::FIRST, to_beat)
            }
            _ => {
                let forms = "give two or three hands, or one with counts and no moves";
                return Err(Refusal::BadMessage(forms.into()));
            }
        };
        let mut layout = Layout::new(endgame.map_err(impossible)?);
        self.moves.iter().try_for_each(|action| layout.follow(action))?;
        Ok(Setup::Open(Box::new(layout)))
    }

    fn play_to_beat(&self, rules: &Rules) -> Result<Option<Play>, Refusal> {
        let cards = read_cards(self.over.as_deref().unwrap_or_default())?;
        let reading = self.reading.as_deref().map(str::parse::<Reading>).transpose();
        let reading = reading.map_err(impossible)?.unwrap_or_default();
        (!cards.is_empty())
            .then(|| reading.choose(rules, cards, None).map_err(impossible))
            .transpose()
    }
}

/// Cards as a person typed them.
pub fn read_cards(text: &str) -> Result<Hand, Refusal> {
    text.parse::<Hand>().map_err(|error| Refusal::BadCards(error.into()))
}

pub(super) fn impossible(cause: impl Localize) -> Refusal {
    Refusal::BadPosition(cause.into())
}
