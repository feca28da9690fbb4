//! The legal plays of a hand.

use std::ops::ControlFlow::{self, Break, Continue};

use super::generate::Generator;
use super::{Play, PlayRules};
use crate::variant::Pile;
use crate::{Hand, Kind};

impl PlayRules {
    /// The plays in `hand` that beat `over`, or on a lead every combination that it contains.
    /// Cards with several readings come once for each. The pass is not among them.
    #[inline]
    pub fn moves(&self, hand: Pile, over: Option<Play>) -> Moves<'_> {
        Moves {
            rules: self,
            hand: hand & self.variant.deck(),
            over,
            has_bombs: true,
            has_others: true,
        }
    }
}

/// The legal plays of a hand, worked out on demand: see [`PlayRules::moves`].
///
/// Their order is the same on every call, but is not part of the compatibility promise.
#[derive(Clone, Copy, Debug)]
pub struct Moves<'a> {
    pub(super) rules: &'a PlayRules,
    pub(super) hand: Pile,
    pub(super) over: Option<Play>,
    /// False for a seat that has played all the bombs that it may.
    pub(crate) has_bombs: bool,
    pub(super) has_others: bool,
}

impl<'a> Moves<'a> {
    /// The same plays but for the bombs and the rocket, as for a seat that may play no more.
    #[inline]
    #[must_use]
    pub fn without_bombs(self) -> Self {
        Self { has_bombs: false, ..self }
    }

    /// Only the bombs and the rocket among the plays.
    #[inline]
    #[must_use]
    pub fn only_bombs(self) -> Self {
        Self { has_others: false, ..self }
    }

    /// Whether there is no play.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.try_for_each(|_| Break(())).is_continue()
    }

    /// How many plays there are.
    #[inline]
    pub fn len(&self) -> usize {
        if let Some(classic) = self.classic() {
            return classic.len();
        }
        let mut count = 0;
        self.for_each(|_| count += 1);
        count
    }

    /// The play that comes after `pick(self.len())` others, for drawing one at random.
    #[inline(always)]
    pub fn choose(&self, pick: impl FnOnce(usize) -> usize) -> Option<Play> {
        if let Some(classic) = self.classic() {
            return classic.choose(pick).map(Play::from);
        }
        let plays = self.to_vec();
        plays.get(pick(plays.len())).copied()
    }

    /// Calls `visit` with each play until it breaks.
    #[inline]
    pub fn try_for_each<B>(&self, mut visit: impl FnMut(Play) -> ControlFlow<B>) -> ControlFlow<B> {
        match self.classic() {
            Some(classic) => classic.try_for_each(|play| visit(play.into())),
            None => Generator::new(self, None, &mut visit).run(),
        }
    }

    /// Calls `visit` with each play.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Play)) {
        let _ = self.try_for_each(|play| -> ControlFlow<()> {
            visit(play);
            Continue(())
        });
    }

    /// The plays as a list.
    pub fn to_vec(&self) -> Vec<Play> {
        let mut plays = Vec::new();
        self.for_each(|play| plays.push(play));
        plays
    }

    /// Calls `visit` with the plays that waste no wild card, until it breaks. Their bodies take every
    /// natural card that fits, and the lower wild rank goes first.
    ///
    /// Kickers multiply the plays, so each body takes them only from what `kickers` chooses. That is
    /// given the kind, the number of kickers, and the cards that may go with the body.
    pub fn try_for_each_thrifty<B>(
        &self,
        mut kickers: impl FnMut(Kind, usize, Pile) -> Pile,
        mut visit: impl FnMut(Play) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        Generator::new(self, Some(&mut kickers), &mut visit).run()
    }

    /// The same plays from the classic generator, which is faster, in a game that it can play.
    #[inline(always)]
    fn classic(&self) -> Option<crate::Moves<'a>> {
        let spec = self.rules.variant.spec();
        let is_plain = spec.wilds == 0 && spec.decks == 1 && self.has_bombs && self.has_others;
        let over = self.over.map(Play::to_classic);
        is_plain.then(|| self.rules.rules.moves(Hand(self.hand.0), over))
    }
}
