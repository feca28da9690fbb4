//! The five networks and their sizes.

use std::ops::{Index, IndexMut};

use dizhu_net::{BLOCK, Net, Shape};

use super::features::{AuctionFeatures, HiddenHands, OpenFeatures, SeatFeatures};

/// The widest that a hidden layer may be.
pub const MAX_WIDTH: usize = 4096;

/// Whether a hidden layer may have this many units.
pub fn is_valid_width(width: usize) -> bool {
    (1..=MAX_WIDTH).contains(&width) && width.is_multiple_of(BLOCK)
}

/// One of the networks that make up the `hard` and `master` bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Compares the moves that a seat can make, from its view.
    Actor,
    /// Forecasts the result from all three hands. It teaches the others.
    Critic,
    /// Forecasts the result of the actor's choice from the same view, which anchors an analysis.
    Judge,
    /// Compares bids, and doubling with not doubling.
    Bidder,
    /// Says where the hidden cards are likely to be, for the search.
    Reader,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 5] = [Self::Actor, Self::Critic, Self::Judge, Self::Bidder, Self::Reader];

    /// The name in a weights file.
    pub const fn name(self) -> &'static str {
        ["actor", "critic", "judge", "bidder", "reader"][self as usize]
    }

    /// This part's shape with these hidden layers.
    pub const fn shape(self, hidden: [usize; 3]) -> Shape {
        let (inputs, heads) = match self {
            Self::Actor | Self::Judge => (SeatFeatures::INPUTS, SeatFeatures::HEADS),
            Self::Critic => (OpenFeatures::INPUTS, OpenFeatures::HEADS),
            Self::Bidder => (AuctionFeatures::INPUTS, AuctionFeatures::HEADS),
            Self::Reader => (HiddenHands::INPUTS, SeatFeatures::HEADS),
        };
        Shape { inputs, hidden, heads }
    }
}

/// One value for each [`Part`], in the order of [`Part::ALL`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ByPart<T>(pub [T; Part::ALL.len()]);

/// The weights of every part.
pub type Nets = ByPart<Net>;

impl<T> ByPart<T> {
    /// Makes each part's value.
    pub fn from_fn(make: impl FnMut(Part) -> T) -> Self {
        Self(Part::ALL.map(make))
    }
}

impl<T> Index<Part> for ByPart<T> {
    type Output = T;

    fn index(&self, part: Part) -> &T {
        &self.0[part as usize]
    }
}

impl<T> IndexMut<Part> for ByPart<T> {
    fn index_mut(&mut self, part: Part) -> &mut T {
        &mut self.0[part as usize]
    }
}
