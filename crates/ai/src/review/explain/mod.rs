//! Finds a true thing to say against a decision, from its player's view alone.

use dizhu_rules::variant::{Action, Pile, Play, Seat, View};
use dizhu_rules::{Kind, Rank};

use super::reason::{Opponent, Reason};
use crate::Goal;
use crate::hard::{Candidate, is_capped};
use crate::split::Fewest;
use crate::variant::split;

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
        Action::Factor(factor) => Some(factor.value() as u8),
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
            (true, true) if self.goes_out(self.best) => Some(Reason::MissesGoingOut),
            (true, true) => Some(Reason::MissesCertainWin),
            _ => None,
        }
    }

    fn last_cards(&self) -> Option<Reason> {
        self.view.board().others(self.view.seat()).find_map(|seat| {
            let cards_left = self.view.board().cards_left(seat);
            let [made, best] = [self.made, self.best].map(|play| self.ways_out(seat, play));
            match self.opponent(seat) {
                Some(opponent) if made > best => {
                    Some(Reason::RisksLettingOut { opponent, cards_left })
                }
                None if made < best && seat == self.next() => {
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
        let (pool, known) = match board.landlord() {
            Some(landlord) if landlord == seat => (self.view.unseen(), shown),
            Some(landlord) if landlord == self.view.seat() => (self.view.unseen(), Pile::EMPTY),
            _ => (self.view.unseen() - shown, Pile::EMPTY),
        };
        let over = play.or(board.to_beat().filter(|_| board.trick_owner() != Some(seat)));
        // A seat that has let this very play go by is not about to go out on it.
        let turns_to = |other| board.turns_between(self.view.seat(), other);
        let is_past_owner =
            board.trick_owner().is_some_and(|owner| turns_to(owner) < turns_to(seat));
        let has_passed = play.is_none() && is_past_owner;
        if has_passed && over.is_some() {
            return 0;
        }
        let answers = board.plays().moves(pool & Pile::of_each(pool.ranks(), ALARM), over).to_vec();
        let goes_out = |cards: &Pile| {
            let kept = cards_left.checked_sub(cards.len());
            kept.is_some_and(|kept| kept <= board.may_keep(seat) && (known - *cards).len() <= kept)
        };
        answers.into_iter().map(Play::cards).filter(goes_out).count()
    }

    fn partner(&self) -> Option<Reason> {
        let is_partners = self.opponent(self.view.board().trick_owner()?).is_none();
        (is_partners && self.best.is_none()).then_some(Reason::BeatsPartner)
    }

    fn bomb(&self, either_wins: f32) -> Option<Reason> {
        let bomb = |play: Option<Play>| play.filter(|play| play.kind().is_bomb());
        let board = self.view.board();
        let raises = |play| board.plays().factor(play) > 1 && !is_capped(board);
        match (bomb(self.made), bomb(self.best)) {
            (Some(spent), None) if self.left_by(self.best).contains(spent.cards()) => {
                Some(Reason::SpendsBomb)
            }
            (None, Some(bomb)) if raises(bomb) && either_wins >= NEARLY_WON => {
                Some(Reason::MissesBomb)
            }
            _ => None,
        }
    }

    /// Looks at the plays into which a good player would have arranged the hand, the strongest first.
    fn broken_play(&self) -> Option<Reason> {
        let (made, rules) = (self.made?, self.view.board().plays());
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
        let rules = self.view.board().plays();
        let parts = [self.left_by(self.made), self.made.map_or(Pile::EMPTY, Play::body)];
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
        let next = self.next();
        let ends_trick = self.made.is_none() && self.view.board().trick_owner() == Some(next);
        self.opponent(next).filter(|_| ends_trick).map(|opponent| Reason::GivesUpLead { opponent })
    }

    fn plays_left(&self) -> Option<Reason> {
        // A handicap changes how many plays a hand needs.
        self.made.filter(|_| self.view.board().may_keep(self.view.seat()) == 0)?;
        let mut fewest = Fewest::new(self.view.board().plays());
        let [plays, instead_of] =
            [self.made, self.best].map(|play| fewest.count(self.left_by(play)));
        (plays > instead_of && instead_of > 0)
            .then_some(Reason::LeavesMorePlays { plays, instead_of })
    }

    fn height(&self) -> Option<Reason> {
        let (made, best) = (self.made?, self.best?);
        let faces_opponent = self.opponent(self.next()).is_some();
        match made.kind() == best.kind() {
            true if made.beats(best) && made.top_rank() >= Rank::JACK => Some(Reason::TooHigh),
            true if best.beats(made) && faces_opponent => Some(Reason::TooLow),
            _ => None,
        }
    }

    fn left_by(&self, play: Option<Play>) -> Pile {
        self.view.hand() - play.map_or(Pile::EMPTY, Play::cards)
    }

    fn goes_out(&self, play: Option<Play>) -> bool {
        self.left_by(play).len() <= self.view.board().may_keep(self.view.seat())
    }

    fn next(&self) -> Seat {
        self.view.board().after(self.view.seat())
    }

    /// Who `seat` is, if it plays for the other side.
    fn opponent(&self, seat: Seat) -> Option<Opponent> {
        let (board, me) = (self.view.board(), self.view.seat());
        let opponent = match (seat == board.after(me), seat == board.before(me)) {
            _ if board.landlord() == Some(seat) => Opponent::Landlord,
            (true, true) => Opponent::Farmer,
            (true, false) => Opponent::Next,
            (false, true) => Opponent::Previous,
            (false, false) => Opponent::Across,
        };
        (board.side(seat) != self.view.side()).then_some(opponent)
    }
}

#[cfg(test)]
mod tests;
