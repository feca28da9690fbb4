//! What a game is worth.

use std::num::NonZeroU32;

use super::{BySeat, Factor, Seat};
use crate::variant::{Cards, Setup, Variant};
use crate::{Bid, Language, Localize, RankSet, Side, Spring};

/// The bid and everything that has raised it. What the rules do not count is not counted here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stakes {
    pub(crate) variant: Variant,
    pub(crate) landlord: Option<Seat>,
    /// The highest bid so far: 1 after a call, or when there is no auction.
    pub bid: Bid,
    /// How many times the landlord was robbed.
    pub robs: u8,
    /// Which farmers doubled.
    pub doubled: BySeat<bool>,
    /// Whether the landlord redoubled, which counts only against those who doubled.
    pub redoubled: bool,
    /// What each seat chose in a secret doubling, once all have.
    pub factors: BySeat<Factor>,
    /// What the kitty multiplies the stake by: 1, 2 or 4.
    pub kitty_bonus: u32,
    /// Whether the landlord showed the hand.
    pub open_hand: bool,
    /// How many bombs and rockets have raised the stake.
    pub bombs: u8,
    /// What they multiply it by together.
    pub bomb_factor: u32,
    /// The spring, if the game ended in one.
    pub spring: Option<Spring>,
    /// The most that a multiplier can reach.
    pub cap: Option<NonZeroU32>,
}

/// One thing that multiplies the stake for everybody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cause {
    /// What it is.
    pub kind: CauseKind,
    /// How many times it happened.
    pub count: u8,
    /// What it multiplies the stake by, all those times together.
    pub factor: u32,
}

/// The sort of a [`Cause`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CauseKind {
    /// 抢地主.
    Rob,
    /// 底牌翻倍.
    Kitty,
    /// 明牌.
    OpenHand,
    /// A bomb or the rocket.
    Bomb,
    /// 春天.
    Spring,
    /// 反春.
    AntiSpring,
}

impl CauseKind {
    /// Every sort, in the order in which they can happen.
    pub const ALL: &[Self] =
        &[Self::Rob, Self::Kitty, Self::OpenHand, Self::Bomb, Self::Spring, Self::AntiSpring];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        ["rob", "kitty", "open_hand", "bomb", "spring", "anti_spring"][self as usize]
    }
}

/// What happened, without its factor: `2 bombs`.
impl Localize for Cause {
    fn localize(&self, language: Language) -> String {
        let count = self.count;
        let plural = if count == 1 { "" } else { "s" };
        match self.kind {
            CauseKind::Rob => {
                language.pick(format!("{count} rob{plural}"), format!("{count} 次抢地主"))
            }
            CauseKind::Bomb => {
                language.pick(format!("{count} bomb{plural}"), format!("{count} 个炸弹"))
            }
            CauseKind::Kitty => language.pick("kitty bonus", "底牌翻倍").into(),
            CauseKind::OpenHand => language.pick("open hand", "明牌").into(),
            CauseKind::Spring => language.pick("spring", "春天").into(),
            CauseKind::AntiSpring => language.pick("anti-spring", "反春").into(),
        }
    }
}

impl Stakes {
    #[inline]
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            variant: setup.variant,
            landlord: None,
            bid: Bid::PASS,
            robs: 0,
            doubled: BySeat::new(setup.variant),
            redoubled: false,
            factors: BySeat::new(setup.variant),
            kitty_bonus: 1,
            open_hand: false,
            bombs: 0,
            bomb_factor: 1,
            spring: None,
            cap: setup.rules.cap,
        }
    }

    /// What the multiplier applies to: the bid, to which with two players each rob adds one.
    #[inline]
    pub fn base(&self) -> u32 {
        u32::from(self.bid.value()) + u32::from(self.robs - self.doubling_robs())
    }

    /// What makes up the [`multiplier`](Self::multiplier), before the cap.
    pub fn causes(&self) -> Vec<Cause> {
        self.possible_causes().into_iter().filter(|cause| cause.factor > 1).collect()
    }

    /// The multiplier that applies to everybody: all but the players' own doubles.
    #[inline]
    pub fn multiplier(&self) -> u32 {
        self.multiplier_with(1)
    }

    /// What the doubles of this farmer and of the landlord multiply their payment by.
    #[inline]
    pub fn doubling_for(&self, farmer: Seat) -> u32 {
        let doublings = u32::from(self.doubled[farmer]) * (1 + u32::from(self.redoubled));
        let landlords = self.landlord.map_or(1, |landlord| self.factors[landlord].value());
        (self.factors[farmer].value() * landlords) << doublings
    }

    /// The multiplier between the landlord and this farmer.
    #[inline]
    pub fn multiplier_for(&self, farmer: Seat) -> u32 {
        self.multiplier_with(self.doubling_for(farmer))
    }

    /// What a seat wins or loses if nothing more raises the stake. For the landlord, that is what
    /// the farmers do together.
    #[inline]
    pub fn stake_for(&self, seat: Seat) -> i64 {
        let payment = |farmer| i64::from(self.base()) * i64::from(self.multiplier_for(farmer));
        self.payers(seat).map(payment).sum()
    }

    /// How many times over a seat's stake can grow before it meets the cap, if there is one.
    pub fn headroom(&self, seat: Seat) -> Option<f32> {
        let most = self.cap?.get() as f32 * self.payers(seat).count() as f32;
        Some(most / self.payers(seat).map(|farmer| self.multiplier_for(farmer) as f32).sum::<f32>())
    }

    /// The farmers whose payments make up a seat's score.
    #[inline]
    fn payers(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        let is_landlord = self.landlord == Some(seat);
        self.variant.seats().filter(move |other| (*other != seat) == is_landlord)
    }

    #[inline]
    fn doubling_robs(&self) -> u8 {
        if self.variant.spec().has_handicap { 0 } else { self.robs }
    }

    #[inline]
    fn possible_causes(&self) -> [Cause; CauseKind::ALL.len()] {
        let doubling =
            |kind, count: u8| Cause { kind, count, factor: 2u32.saturating_pow(count.into()) };
        [
            doubling(CauseKind::Rob, self.doubling_robs()),
            Cause { kind: CauseKind::Kitty, count: 1, factor: self.kitty_bonus },
            doubling(CauseKind::OpenHand, self.open_hand.into()),
            Cause { kind: CauseKind::Bomb, count: self.bombs, factor: self.bomb_factor },
            doubling(CauseKind::Spring, (self.spring == Some(Spring::Landlord)).into()),
            doubling(CauseKind::AntiSpring, (self.spring == Some(Spring::Farmers)).into()),
        ]
    }

    #[inline]
    fn multiplier_with(&self, doubling: u32) -> u32 {
        let factors = self.possible_causes().map(|cause| cause.factor);
        let uncapped = factors.into_iter().fold(doubling, u32::saturating_mul);
        uncapped.min(self.cap.map_or(u32::MAX, NonZeroU32::get))
    }
}

/// What a kitty of three multiplies the stake by. A flush counts only if the suits are known.
pub(super) fn kitty_bonus(kitty: Cards) -> u32 {
    let pile = kitty.pile();
    let jokers = pile.only(RankSet::JOKERS).len();
    let is_trio = pile.ranks().len() == 1;
    let is_run = !pile.ranks().chain_starts(3).is_empty();
    let suits: Vec<_> = kitty.suited().iter().filter_map(|card| card.suit()).collect();
    let is_flush = suits.len() == pile.len() && suits.iter().all(|suit| *suit == suits[0]);
    if jokers == 2 || is_trio || (is_run && is_flush) {
        4
    } else if jokers == 1 || is_run || is_flush {
        2
    } else {
        1
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settlement {
    /// The side that won, or `None` if all passed in the auction.
    pub winner: Option<Side>,
    /// What made up the stake: see [`Stakes::causes`].
    pub stakes: Stakes,
    /// What each seat won or lost. The sum is zero.
    pub scores: BySeat<i64>,
}
