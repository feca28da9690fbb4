use super::{Auction, Banned, Rules, ShuttleKickers, SoloCopies};
use crate::Kind;

const PRESETS: [(&str, Rules); 8] = [
    ("standard", Rules::standard()),
    ("casual", Rules::casual()),
    ("rlcard", Rules::rlcard()),
    ("douzero", Rules::douzero()),
    ("openspiel", Rules::openspiel()),
    ("pagat", Rules::pagat()),
    ("botzone", Rules::botzone()),
    ("botzone2", Rules::botzone2()),
];

impl Rules {
    /// Every preset with its name, `standard` first.
    pub fn presets() -> impl Iterator<Item = (&'static str, Self)> + Clone {
        PRESETS.into_iter()
    }

    /// The preset called `name`.
    pub fn preset(name: &str) -> Option<Self> {
        Self::presets().find(|(known, _)| *known == name).map(|(_, rules)| rules)
    }

    /// The default: bidding for points, springs, and kickers that give any cards one reading at most.
    pub const fn standard() -> Self {
        Self {
            solo_copies: SoloCopies::Three,
            both_jokers: false,
            adjacent_trio: false,
            twin_pairs: false,
            body_kicker: false,
            banned: Banned::NONE,
            quad_chain_kickers: ShuttleKickers::NoShuttles,
            auction: Auction::Points,
            draw_first_bidder: true,
            forced_landlord: false,
            springs: true,
            bombs_double: true,
            doubling: false,
            open_hand: false,
            cap: None,
        }
    }

    /// As in the phone apps: any kickers, robbing the landlord, doubling and the open hand.
    pub const fn casual() -> Self {
        Self {
            solo_copies: SoloCopies::Four,
            both_jokers: true,
            adjacent_trio: true,
            twin_pairs: true,
            body_kicker: true,
            auction: Auction::Rob,
            doubling: true,
            open_hand: true,
            ..Self::standard()
        }
    }

    /// RLCard's game: the standard plays, with no auction and nothing that doubles.
    pub const fn rlcard() -> Self {
        Self { auction: Auction::None, springs: false, bombs_double: false, ..Self::standard() }
    }

    /// DouZero's game: looser solo kickers, no auction and no springs.
    pub const fn douzero() -> Self {
        Self {
            solo_copies: SoloCopies::Four,
            both_jokers: true,
            adjacent_trio: true,
            auction: Auction::None,
            springs: false,
            ..Self::standard()
        }
    }

    /// OpenSpiel's game: no four with two, and an open auction.
    pub const fn openspiel() -> Self {
        let banned = Banned::NONE.with(Kind::FourSolos).unwrap().with(Kind::FourPairs).unwrap();
        Self { adjacent_trio: true, banned, auction: Auction::Open, ..Self::standard() }
    }

    /// The game as pagat.com is quoted to give it: kickers that all differ, and an open auction.
    pub const fn pagat() -> Self {
        Self { solo_copies: SoloCopies::One, auction: Auction::Open, ..Self::standard() }
    }

    /// Botzone's FightTheLandlord: shuttles, no auction and nothing that doubles.
    pub const fn botzone() -> Self {
        Self {
            solo_copies: SoloCopies::One,
            both_jokers: true,
            quad_chain_kickers: ShuttleKickers::One,
            draw_first_bidder: false,
            ..Self::rlcard()
        }
    }

    /// Botzone's FightTheLandlord2: shuttles, and bidding for points from seat 0, which is landlord
    /// if all pass.
    pub const fn botzone2() -> Self {
        Self {
            solo_copies: SoloCopies::One,
            both_jokers: true,
            quad_chain_kickers: ShuttleKickers::Two,
            draw_first_bidder: false,
            forced_landlord: true,
            ..Self::standard()
        }
    }
}
