//! Making a puzzle: deal two hands, and change a card at a time until they make a good one.

use std::ops::{Range, RangeInclusive};

use dizhu_rules::{Hand, Kind, Play, Rank, RankSet, Rules, Side};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::difficulty::{is_obvious, surprise};
use super::{Grade, Puzzle};
use crate::{Endgame, Solver};

/// The changes that are tried on one deal before another is dealt.
const CHANGES: usize = 150;

/// What the key is to be. Ids take turns at these, so that no one trick solves a collection.
const THEMES: [Theme; 10] = {
    use Theme::*;
    [Solo, Pair, Trio, Solo, Chain, Pair, Solo, Trio, Solo, Chain]
};

#[derive(Clone, Copy, PartialEq)]
enum Theme {
    Solo,
    Pair,
    /// Three or four of a rank, with or without kickers.
    Trio,
    Chain,
}

impl Theme {
    fn of(play: Play) -> Self {
        match play.kind() {
            _ if play.length() > 1 => Self::Chain,
            Kind::Solo => Self::Solo,
            Kind::Pair | Kind::Rocket => Self::Pair,
            _ => Self::Trio,
        }
    }
}

/// What a grade asks for: the cards of the player and of the defence, and the [`surprise`].
fn demands(grade: Grade) -> ([RangeInclusive<usize>; 2], Range<f64>) {
    match grade {
        Grade::Easy => ([7..=9, 4..=7], 2.5..5.0),
        Grade::Medium => ([9..=11, 6..=9], 5.0..8.0),
        Grade::Hard => ([11..=13, 7..=10], 8.0..12.0),
        Grade::Fiendish => ([13..=15, 9..=12], 12.0..f64::INFINITY),
    }
}

/// How near two hands come to a puzzle. A later one is nearer.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Merit {
    Lost,
    /// Too many leads win: minus their number.
    Loose(isize),
    /// The key is obvious, or is not of the theme.
    Dull,
    /// Minus how far the surprise is from the grade's.
    OffGrade(f64),
    Puzzle,
}

struct Composer {
    grade: Grade,
    theme: Theme,
    solver: Solver,
    rng: Xoshiro256PlusPlus,
}

impl Puzzle {
    /// A new puzzle, which is fixed by the three arguments. The hardest take about a second.
    pub fn compose(id: u32, grade: Grade, seed: u64) -> Self {
        let stream = Xoshiro256PlusPlus::seed_from_u64(seed).random::<u64>() ^ u64::from(id);
        let (rng, theme) =
            (Xoshiro256PlusPlus::seed_from_u64(stream), THEMES[id as usize % THEMES.len()]);
        let mut composer = Composer { grade, theme, solver: Solver::new(), rng };
        loop {
            if let Some((endgame, key)) = composer.attempt() {
                return Self { id, grade, endgame, key };
            }
        }
    }
}

impl Composer {
    fn attempt(&mut self) -> Option<(Endgame, Play)> {
        let (mut hands, mut merit) = (self.deal(), Merit::Lost);
        for _ in 0..CHANGES {
            let changed = self.change(hands, merit == Merit::Lost);
            let endgame = Endgame::two_hands(Rules::standard(), changed, None).ok()?;
            match self.judge(&endgame)? {
                (Merit::Puzzle, key) => return Some((endgame, key?)),
                (found, _) if found >= merit => (hands, merit) = (changed, found),
                _ => {}
            }
        }
        None
    }

    /// Hands with more shape than a shuffle gives, and in the player's something of the theme.
    fn deal(&mut self) -> [Hand; 2] {
        let sizes = demands(self.grade).0.map(|sizes| self.rng.random_range(sizes));
        let mut hands = [Hand::EMPTY; 2];
        hands[0] = match self.theme {
            Theme::Trio => self.run(3, 1),
            Theme::Chain if self.rng.random_bool(0.4) => self.run(2, 3),
            Theme::Chain => self.run(1, 5),
            _ => Hand::EMPTY,
        };
        for (seat, size) in sizes.into_iter().enumerate() {
            while hands[seat].len() < size {
                let shapes = [(1, 1), (1, 1), (1, 1), (2, 1), (2, 1), (2, 1), (3, 1), (1, 5)];
                let &(copies, length) = shapes.choose(&mut self.rng).unwrap_or(&(1, 1));
                let cards = self.run(copies, length) & stock(hands);
                if hands[seat].len() + cards.len() <= size {
                    hands[seat] += cards;
                }
            }
        }
        hands
    }

    /// So many copies of each of some ranks in a row.
    fn run(&mut self, copies: usize, length: usize) -> Hand {
        let ranks = Hand::DECK.at_least(copies);
        let starts = if length > 1 { ranks.chain_starts(length) } else { ranks };
        let start = starts.into_iter().choose(&mut self.rng).unwrap_or(Rank::THREE);
        Hand::of_each(RankSet::run(start, length), copies)
    }

    /// Swaps one card for one of the stock, and if asked makes that swap favour the player.
    fn change(&mut self, mut hands: [Hand; 2], to_help: bool) -> [Hand; 2] {
        let seat = self.rng.random_range(0..2);
        let cards = [hands[seat], stock(hands)].map(|cards| cards.iter().choose(&mut self.rng));
        if let [Some(old), Some(new)] = cards
            && (!to_help || (new > old) == (seat == 0))
        {
            hands[seat] = hands[seat] - Hand::of(old, 1) + Hand::of(new, 1);
        }
        hands
    }

    /// The merit and the key, unless the solver gives up.
    fn judge(&mut self, endgame: &Endgame) -> Option<(Merit, Option<Play>)> {
        if self.solver.winner(endgame).ok()? != Side::Landlord {
            return Some((Merit::Lost, None));
        }
        let winning = self.solver.winning_moves(endgame).ok()?;
        let key = winning.first()?.play()?;
        let merit = if winning.len() > 1 {
            Merit::Loose(-(winning.len() as isize))
        } else if Theme::of(key) != self.theme || is_obvious(endgame, key) {
            Merit::Dull
        } else {
            let (wanted, found) = (demands(self.grade).1, surprise(&mut self.solver, *endgame)?);
            match wanted.contains(&found) {
                true => Merit::Puzzle,
                false => Merit::OffGrade((found - wanted.start).min(wanted.end - found)),
            }
        };
        Some((merit, Some(key)))
    }
}

fn stock([player, defence]: [Hand; 2]) -> Hand {
    Hand::DECK - player - defence
}
