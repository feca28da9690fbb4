//! A rule set is a value, and each preset is a constructor.

mod presets;
mod switches;

use std::num::NonZeroU32;

pub use switches::{Auction, Banned, ShuttleKickers, SoloCopies};

/// Which plays are allowed, how the landlord is chosen and how a game is scored.
///
/// Start from a preset and change its fields; every combination makes a playable game.
///
/// ```
/// use dizhu_rules::{Auction, Rules};
///
/// let mut rules = Rules::standard();
/// rules.both_jokers = true;
/// rules.auction = Auction::Rob;
/// assert!(rules.classify("3333BR".parse()?).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The most solo kickers of one rank: `333344` needs two.
    pub solo_copies: SoloCopies,
    /// Whether both jokers may be kickers of one play, as in `3333BR`.
    pub both_jokers: bool,
    /// Whether three or more solo kickers may be of a rank that would extend the body, as in
    /// `3334445556667778`.
    pub adjacent_trio: bool,
    /// Whether a four may stand as two pair kickers, as in `3334445555`.
    pub twin_pairs: bool,
    /// Whether the fourth card of a plane's rank may be a solo kicker, as in `33334445`.
    pub body_kicker: bool,
    /// Kinds that may not be played.
    pub banned: Banned,
    /// Whether shuttles exist, and how many kickers each of their fours takes.
    pub quad_chain_kickers: ShuttleKickers,
    /// How the landlord is chosen.
    pub auction: Auction,
    /// Whether a shuffled deal draws its first bidder. Otherwise seat 0 bids first; see
    /// [`Deal::for_rules`](crate::Deal::for_rules).
    pub draw_first_bidder: bool,
    /// Whether seat 0 becomes landlord at 1 when all pass. Otherwise the game ends with no score.
    pub forced_landlord: bool,
    /// Whether a spring or an anti-spring doubles the stake.
    pub springs: bool,
    /// Whether each bomb and rocket doubles the stake.
    pub bombs_double: bool,
    /// Whether each farmer may double after the auction, and the landlord then redouble.
    pub doubling: bool,
    /// Whether the landlord may show the hand before leading, for twice the stake.
    pub open_hand: bool,
    /// The most that the multiplier on the bid can reach.
    pub cap: Option<NonZeroU32>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::standard()
    }
}
