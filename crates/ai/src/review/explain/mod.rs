//! Finds a true thing to say against a decision, from its player's view alone.

use dizhu_rules::{Action, Hand, Kind, Play, Rank, Role, Seat, View};

use super::Reason;
use crate::split::Fewest;
use crate::{Candidate, Goal, split};

/// The chance of winning from which a game counts as nearly won.
const NEARLY_WON: f32 = 0.8;
/// The most cards with which a player counts as about to go out.
const ALARM: usize = 2;

/// The weightiest fact that holds for `made` and not for `best`, if there is one.
pub(super) fn reason(view: &View, made: Candidate, best: Candidate) -> Option<Reason> {
    match (raise(made.action), raise(best.action)) {
        (Some(said), Some(ideal)) if said > ideal => (made.points < 0.0).then_some(Reason::TooBold),
        (Some(_), Some(_)) => (best.points > 0.0).then_some(Reason::TooTimid),
        _ => {
            let moves = Moves { view, made: made.action.play(), best: best.action.play() };
            moves
                .missed_win(made.win, best.win)
                .or_else(|| moves.last_cards())
                .or_else(|| moves.partner())
                .or_else(|| moves.bomb(made.win.min(best.win)))
                .or_else(|| moves.broken_play())
                .or_else(|| moves.kickers())
                .or_else(|| moves.lead())
                .or_else(|| moves.plays_left())
                .or_else(|| moves.height())
        }
    }
}

/// How far an action before the card play raises the stake.
fn raise(action: Action) -> Option<u8> {
    match action {
        Action::Bid(bid) => Some(bid.value()),
        Action::Double(yes) | Action::Open(yes) => Some(yes.into()),
        _ => None,
    }
}

/// Two moves from one view. `None` is the pass.
struct Moves<'a> {
    view: &'a View<'a>,
    made: Option<Play>,
    best: Option<Play>,
}

impl Moves<'_> {
    /// An analysis gives a chance of 1 only with a proof.
    fn missed_win(&self, made_wins: f32, best_wins: f32) -> Option<Reason> {
        match (made_wins < 1.0, best_wins >= 1.0) {
            (true, true) if self.left_by(self.best).is_empty() => Some(Reason::MissesGoingOut),
            (true, true) => Some(Reason::MissesCertainWin),
            _ => None,
        }
    }

    fn last_cards(&self) -> Option<Reason> {
        let me = self.view.seat();
        [me.next(), me.previous()].into_iter().find_map(|seat| {
            let cards_left = self.view.board().cards_left(seat);
            let [made, best] = [self.made, self.best].map(|play| self.ways_out(seat, play));
            match self.opponent(seat) {
                Some(opponent) if made > best => {
                    Some(Reason::RisksLettingOut { opponent, cards_left })
                }
                None if made < best && seat == me.next() => {
                    Some(Reason::ShutsPartnerIn { cards_left })
                }
                _ => None,
            }
        })
    }

    /// How many of the hands that `seat` might hold go out on its next turn, if this move is made
    /// and nobody plays in between.
    fn ways_out(&self, seat: Seat, play: Option<Play>) -> usize {
        let (board, cards_left) = (self.view.board(), self.view.board().cards_left(seat));
        if cards_left > ALARM {
            return 0;
        }
        let shown = board.open_hand().unwrap_or(board.kitty_unplayed());
        let (pool, known) = match board.landlord() == Some(seat) {
            true => (self.view.unseen(), shown),
            false if board.landlord() == Some(self.view.seat()) => {
                (self.view.unseen(), Hand::EMPTY)
            }
            false => (self.view.unseen() - shown, Hand::EMPTY),
        };
        let over = play.or(board.to_beat().filter(|_| board.trick_owner() != Some(seat)));
        // A seat that has let this very play go by is not about to go out on it.
        let has_passed = play.is_none() && board.trick_owner() == Some(self.view.seat().next());
        if has_passed && over.is_some() {
            return 0;
        }
        let answers = board.rules().moves(pool, over).to_vec().into_iter().map(Play::cards);
        answers.filter(|cards| cards.len() == cards_left && cards.contains(known)).count()
    }

    fn partner(&self) -> Option<Reason> {
        let is_partners = self.opponent(self.view.board().trick_owner()?).is_none();
        (is_partners && self.best.is_none()).then_some(Reason::BeatsPartner)
    }

    fn bomb(&self, either_wins: f32) -> Option<Reason> {
        let bomb = |play: Option<Play>| play.filter(|play| play.kind().is_bomb());
        let board = self.view.board();
        let below_cap = |cap: u32| {
            Seat::all().all(|seat| board.stakes().multiplier_for(seat).saturating_mul(2) <= cap)
        };
        let doubles =
            board.rules().bombs_double && board.rules().cap.map(u32::from).is_none_or(below_cap);
        match (bomb(self.made), bomb(self.best)) {
            (Some(spent), None) if self.left_by(self.best).contains(spent.cards()) => {
                Some(Reason::SpendsBomb)
            }
            (None, Some(_)) if doubles && either_wins >= NEARLY_WON => Some(Reason::MissesBomb),
            _ => None,
        }
    }

    /// Looks at the plays into which a good player would have arranged the hand, the strongest first.
    fn broken_play(&self) -> Option<Reason> {
        let (made, rules) = (self.made?, self.view.board().rules());
        let arranged = split(rules, self.view.hand(), Goal::Value).ok()?;
        let bodies = arranged.plays().iter().filter_map(|play| rules.classify(play.body()).ok());
        let mut broken = bodies.filter(|play| {
            let keeps = |other: Option<Play>| {
                let plays_it = other.is_some_and(|other| match play.kind().is_bomb() {
                    true => other == *play,
                    false => other.body().contains(play.cards()),
                });
                plays_it || self.left_by(other).contains(play.cards())
            };
            // Splitting a pair to follow suit is routine, unless a solo would have done as well.
            let matters = match play.kind() {
                Kind::Pair => self.best.is_some_and(|best| best.kind() == made.kind()),
                kind => kind != Kind::Solo,
            };
            matters && !keeps(self.made) && keeps(self.best) && !self.is_trimmed(*play)
        });
        broken.next().map(|play| Reason::BreaksUp { play })
    }

    /// Whether the move made only shortens a chain, or is itself most of it.
    fn is_trimmed(&self, chain: Play) -> bool {
        let rules = self.view.board().rules();
        let parts = [self.left_by(self.made), self.made.map_or(Hand::EMPTY, Play::body)];
        chain.length() > 1
            && parts.into_iter().any(|part| {
                rules.classify(part & chain.cards()).is_ok_and(|play| play.kind() == chain.kind())
            })
    }

    fn kickers(&self) -> Option<Reason> {
        let (made, best) = (self.made?, self.best?);
        let kickers = made.kickers() - best.kickers();
        (made.body() == best.body() && !kickers.is_empty())
            .then_some(Reason::WrongKickers { kickers })
    }

    fn lead(&self) -> Option<Reason> {
        let next = self.view.seat().next();
        let ends_trick = self.made.is_none() && self.view.board().trick_owner() == Some(next);
        self.opponent(next).filter(|_| ends_trick).map(|opponent| Reason::GivesUpLead { opponent })
    }

    fn plays_left(&self) -> Option<Reason> {
        self.made?;
        let mut fewest = Fewest::of_classic(self.view.board().rules());
        let [plays, instead_of] =
            [self.made, self.best].map(|play| fewest.count(self.left_by(play).into()));
        (plays > instead_of && instead_of > 0)
            .then_some(Reason::LeavesMorePlays { plays, instead_of })
    }

    fn height(&self) -> Option<Reason> {
        let (made, best) = (self.made?, self.best?);
        let faces_opponent = self.opponent(self.view.seat().next()).is_some();
        match made.kind() == best.kind() {
            true if made.beats(best) && made.top_rank() >= Rank::JACK => Some(Reason::TooHigh),
            true if best.beats(made) && faces_opponent => Some(Reason::TooLow),
            _ => None,
        }
    }

    fn left_by(&self, play: Option<Play>) -> Hand {
        self.view.hand() - play.map_or(Hand::EMPTY, Play::cards)
    }

    /// The role of `seat`, if it plays for the other side.
    fn opponent(&self, seat: Seat) -> Option<Role> {
        let side = self.view.role()?.side();
        self.view.board().role(seat).filter(|role| role.side() != side)
    }
}

#[cfg(test)]
mod tests;
