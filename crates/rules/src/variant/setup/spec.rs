//! The variants as data. The referee reads a variant's [`Spec`], and never asks which it is.

use std::fmt;
use std::num::NonZeroU32;

use crate::variant::{CardSet, Pile, Seat};
use crate::{Hand, Language, Localize, Rank, RankSet, Rules};

/// Which game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// 经典: three players and one deck.
    #[default]
    Classic,
    /// 癞子: one wild rank, shown when the auction ends.
    Wild,
    /// 天地癞子: one wild rank shown with the deal, and another when the auction ends.
    DoubleWild,
    /// 二人: no threes or fours, nine cards set aside, and a handicap for the farmer.
    TwoPlayer,
    /// 四人两副: one landlord against three farmers, with two decks.
    FourPlayer,
}

/// What makes one variant differ from another.
pub(crate) struct Spec {
    /// The machine name, then the English and the Chinese one.
    names: (&'static str, &'static str, &'static str),
    pub seats: usize,
    pub decks: usize,
    pub deck: Pile,
    pub hand: usize,
    pub kitty: usize,
    /// Whether the farmers see the kitty.
    pub shows_kitty: bool,
    /// How many ranks are wild. The last is shown when the auction ends.
    pub wilds: usize,
    /// Whether the farmer may keep cards back, and a rob adds to that and to the stake.
    pub has_handicap: bool,
    /// Whether `bomb_limits` has a meaning.
    pub has_bomb_limits: bool,
    /// Whether a trio may take a solo, and a four any kickers.
    pub has_solo_kickers: bool,
    /// What a bomb of four, five and so on multiplies the stake by, unless its grade says more.
    pub bomb_factors: &'static [u32],
    pub rocket_factor: u32,
    pub rules: Rules,
}

const CLASSIC: Spec = Spec {
    names: ("classic", "classic", "经典"),
    seats: 3,
    decks: 1,
    deck: Pile(Hand::DECK.0),
    hand: crate::Deal::HAND_SIZE,
    kitty: crate::Deal::KITTY_SIZE,
    shows_kitty: true,
    wilds: 0,
    has_handicap: false,
    has_bomb_limits: false,
    has_solo_kickers: true,
    bomb_factors: &[2],
    rocket_factor: 2,
    rules: Rules::standard(),
};

/// In the order of [`Variant`].
static SPECS: [Spec; Variant::ALL.len()] = [
    CLASSIC,
    Spec {
        names: ("wild", "wild cards", "癞子"),
        wilds: 1,
        rocket_factor: 4,
        rules: Rules::casual(),
        ..CLASSIC
    },
    Spec {
        names: ("double_wild", "two wild ranks", "天地癞子"),
        wilds: 2,
        bomb_factors: &[2, 6, 6, 6, 6, 6, 6, 6, 6],
        rocket_factor: 6,
        rules: Rules { cap: NonZeroU32::new(256), ..Rules::casual() },
        ..CLASSIC
    },
    Spec {
        names: ("two_player", "two players", "二人"),
        seats: 2,
        deck: CLASSIC.deck.only(RankSet::above(Rank::FOUR)),
        has_handicap: true,
        rules: Rules { doubling: false, open_hand: false, ..Rules::casual() },
        ..CLASSIC
    },
    Spec {
        names: ("four_player", "four players", "四人两副"),
        seats: 4,
        decks: 2,
        deck: Pile::TWO_DECKS,
        hand: 25,
        kitty: 8,
        shows_kitty: false,
        has_bomb_limits: true,
        has_solo_kickers: false,
        bomb_factors: &[1, 1, 2, 2, 3],
        rocket_factor: 3,
        ..CLASSIC
    },
];

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] =
        &[Self::Classic, Self::Wild, Self::DoubleWild, Self::TwoPlayer, Self::FourPlayer];

    #[inline]
    pub(crate) fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    /// The name in machine formats, such as `double_wild`.
    pub fn name(self) -> &'static str {
        self.spec().names.0
    }

    /// The inverse of [`name`](Self::name). Parse a variant to read what people type.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name() == name)
    }

    /// The seats, in the order of play.
    #[inline]
    pub fn seats(self) -> impl DoubleEndedIterator<Item = Seat> + ExactSizeIterator + Clone {
        (0..self.spec().seats as u8).map(Seat)
    }

    /// How many turns after `from` the seat `to` plays: 0 for the same seat.
    #[inline]
    pub fn turns_between(self, from: Seat, to: Seat) -> usize {
        let wrapped = if to < from { self.seats().len() } else { 0 };
        (to.index() + wrapped).saturating_sub(from.index())
    }

    /// All the cards in the game.
    #[inline]
    pub fn deck(self) -> Pile {
        self.spec().deck
    }

    /// [`deck`](Self::deck) with its suits.
    pub fn cards(self) -> CardSet {
        let one_deck = CardSet::from(crate::CardSet::DECK).select(self.deck());
        if self.spec().decks == 2 { one_deck + one_deck } else { one_deck }
    }

    /// How many decks the cards come from.
    #[inline]
    pub fn decks(self) -> usize {
        self.spec().decks
    }

    /// How many cards each seat is dealt.
    #[inline]
    pub fn hand_size(self) -> usize {
        self.spec().hand
    }

    /// How many cards the kitty has.
    #[inline]
    pub fn kitty_size(self) -> usize {
        self.spec().kitty
    }

    /// The most cards that a seat ever holds: a landlord's, with the kitty.
    #[inline]
    pub fn largest_hand(self) -> usize {
        self.hand_size() + self.kitty_size()
    }

    /// How many cards are dealt to nobody.
    pub fn aside_size(self) -> usize {
        self.deck().len() - self.seats().len() * self.hand_size() - self.kitty_size()
    }

    /// Whether the farmers see the kitty.
    #[inline]
    pub fn shows_kitty(self) -> bool {
        self.spec().shows_kitty
    }

    /// How many ranks are wild once the auction has ended.
    #[inline]
    pub fn wild_ranks(self) -> usize {
        self.spec().wilds
    }

    /// The cards of the rocket: every joker.
    #[inline]
    pub fn rocket(self) -> Pile {
        self.deck().only(RankSet::JOKERS)
    }

    /// The most cards in a bomb.
    #[inline]
    pub fn longest_bomb(self) -> usize {
        3 + self.spec().bomb_factors.len()
    }
}

impl Localize for Variant {
    fn localize(&self, language: Language) -> String {
        let (_, english, chinese) = self.spec().names;
        language.pick(english, chinese).into()
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How the cards are shuffled. Every seat knows which it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Dealing {
    /// Every deal is as likely as any other.
    #[default]
    Fair,
    /// 不洗牌: the cards of a rank mostly stay together, so bombs are common.
    Clumped,
}

impl Dealing {
    /// Every way of dealing.
    pub const ALL: &[Self] = &[Self::Fair, Self::Clumped];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Clumped => "clumped",
        }
    }

    /// The inverse of [`name`](Self::name). Parse a dealing to read what people type.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|dealing| dealing.name() == name)
    }
}

impl Localize for Dealing {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Fair => language.pick("shuffled", "洗牌").into(),
            Self::Clumped => language.pick("no shuffle", "不洗牌").into(),
        }
    }
}

impl fmt::Display for Dealing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
