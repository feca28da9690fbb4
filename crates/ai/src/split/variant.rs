//! The split of a hand in any variant.

use std::cmp::Reverse;

use dizhu_rules::Kind;
use dizhu_rules::variant::{Dealing, Pile, Play, PlayRules};

use super::{Appraiser, Fewest, Goal, Limits, SplitError, Worth};

/// Legal plays that use up a hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    plays: Vec<Play>,
    value: i32,
}

impl Split {
    /// The plays in the order in which to arrange them: the rocket and bombs from the strongest, then
    /// the others from the largest to the smallest, and from high to low within a size.
    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    /// How strong these plays are, on the scale of the [classic split](crate::Split::value).
    pub fn value(&self) -> i32 {
        self.value
    }
}

/// Splits a hand into plays that `rules` allow. It may have as many cards as the variant's landlord.
///
/// ```
/// use dizhu_ai::{Goal, variant::split};
/// use dizhu_rules::variant::{Dealing, Setup, Variant};
///
/// let sevens_wild = Setup::new(Variant::Wild, Dealing::Fair).plays("7".parse()?);
/// assert_eq!(split(&sevens_wild, "7 9TQK".parse()?, Goal::Fewest)?.plays().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn split(rules: &PlayRules, hand: Pile, goal: Goal) -> Result<Split, SplitError> {
    let variant = rules.variant();
    if hand.len() > variant.largest_hand() {
        return Err(SplitError::TooManyCards { found: hand.len(), most: variant.largest_hand() });
    }
    if let Some(rank) = (hand - variant.deck()).ranks().lowest() {
        return Err(SplitError::NotInDeck(rank));
    }
    let worth = Worth::at_the_deal(rules, Dealing::Fair, hand);
    let mut plays = match goal {
        Goal::Fewest => Fewest::new(rules).split(hand),
        Goal::Value => Appraiser::new(rules, &worth, hand, Limits::default()).split(hand),
    };
    plays.sort_by_key(|play| {
        let class = (play.kind() == Kind::Rocket, play.kind().is_bomb());
        Reverse((class, play.cards().len(), play.grade(), play.top_rank(), play.cards()))
    });
    let leads: f32 = plays.iter().map(|play| worth.of_play(*play).leads).sum();
    Ok(Split { plays, value: (100.0 * leads).round() as i32 })
}
