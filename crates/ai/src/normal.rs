//! The `normal` bot. It scores each move by what the rest of the hand is worth, who is likely to
//! lead next, and who might go out. Scores are in leads, as in [`Worth`].

use dizhu_rules::{Action, Kind, Phase, Play, Rank, Role, View};

use crate::bidding;
use crate::odds::Odds;
use crate::split::{Appraiser, Worth, wastes_cards};

// The weights below were tuned together by self-play (SPSA), so judge any change in the arena.

/// Going out, which nothing outweighs.
const WIN: f32 = 1000.0;
/// Starting a run of plays that nobody can stop.
const SURE_WIN: f32 = 100.0;
/// A move that a person would see as a blunder, unless it all but wins.
const BLUNDER: f32 = 20.0;
const ALL_BUT_WINS: f32 = 0.8;

/// A certainty of playing the whole hand without giving up the lead.
const RUN_OUT: f32 = 3.47;
/// A certainty that an opponent goes out on the play that is left on the table.
const OPPONENT_OUT: f32 = 3.9;
/// A certainty that the partner does.
const PARTNER_OUT: f32 = 3.01;
/// A certainty of taking a trick from the opponents, for a farmer.
const FARMER_TRICK: f32 = 0.22;
/// The same when the lead could then go to a partner with one card.
const TRICK_TO_FEED: f32 = 2.5;
/// The same for anybody, divided by the fewest cards that an opponent has left.
const URGENCY: f32 = 1.5;
/// Answering an opponent at all, by role.
const LANDLORD_CONTEST: f32 = -0.07;
const DOWN_CONTEST: f32 = 0.71;
const UP_CONTEST: f32 = 0.79;
/// What that grows by, divided by the cards that the opponent has left.
const PRESSURE: f32 = 4.44;
/// Playing over the partner, after the landlord has passed and before.
const DOWN_OVERTAKE: f32 = 0.54;
const UP_OVERTAKE: f32 = -0.14;
/// What that grows by, divided by the cards that the partner has left.
const PARTNER_NEAR: f32 = 0.54;
/// The partner's having the lead, as a share of having it oneself.
const PARTNER_LEAD: f32 = 1.54;
/// What the seat before the landlord gains by leaving a solo or a pair that is dear to beat.
const GUARD: f32 = 0.53;
/// Each card of a lead, and each rank that it is above the three.
const PER_CARD_LED: f32 = 0.11;
const PER_RANK_LED: f32 = 0.006;
/// A bomb spent on a hand that stays weak.
const EARLY_BOMB: f32 = 0.46;

pub(crate) fn decide(view: &View) -> Action {
    match view.board().phase() {
        Phase::Auction => Action::Bid(bidding::by_value(view)),
        Phase::Doubling => Action::Double(bidding::doubles(view)),
        Phase::Opening => Action::Open(bidding::opens(view)),
        _ => ranked(view).first().copied().unwrap_or(Action::Pass),
    }
}

/// Every legal move of the card play, best first.
pub(crate) fn ranked(view: &View) -> Vec<Action> {
    let actions = view.actions();
    if actions.len() < 2 {
        return actions;
    }
    let table = Table::new(view);
    let mut appraiser = Appraiser::new(view.board().rules(), &table.worth);
    let score = |action: Action| match (action.play(), view.board().to_beat()) {
        (Some(play), _) => (table.score_play(play, &mut appraiser), action),
        (None, over) => (over.map_or(0.0, |over| table.score_pass(over, &mut appraiser)), action),
    };
    let mut scored: Vec<_> = actions.into_iter().map(score).collect();
    // The cards break ties, so that the order of generation does not matter.
    scored.sort_by(|(a, one), (b, other)| {
        b.total_cmp(a).then_with(|| one.play().map(Play::cards).cmp(&other.play().map(Play::cards)))
    });
    scored.into_iter().map(|(_, action)| action).collect()
}

/// The position as one seat reads it.
struct Table<'a> {
    view: &'a View<'a>,
    role: Role,
    next: Odds,
    previous: Odds,
    worth: Worth,
    /// The role that made the play to beat.
    owner: Option<Role>,
    /// What taking this trick is worth.
    trick: f32,
}

impl<'a> Table<'a> {
    fn new(view: &'a View<'a>) -> Self {
        let (board, seat) = (view.board(), view.seat());
        let role = view.role().unwrap_or(Role::Landlord);
        let (next, previous) = (Odds::of(seat.next(), view), Odds::of(seat.previous(), view));
        let (opponents, trick) = match role {
            Role::Landlord => (vec![next.clone(), previous.clone()], 0.0),
            Role::Down if next.cards() == 1 => (vec![previous.clone()], TRICK_TO_FEED),
            Role::Down => (vec![previous.clone()], FARMER_TRICK),
            _ => (vec![next.clone()], FARMER_TRICK),
        };
        let shortest = opponents.iter().map(Odds::cards).min().unwrap_or(1) as f32;
        Self {
            view,
            role,
            next,
            previous,
            worth: Worth::new(view.hand(), opponents),
            owner: board.trick_owner().and_then(|owner| board.role(owner)),
            trick: trick + URGENCY / shortest,
        }
    }

    fn partner_has_trick(&self) -> bool {
        self.owner.is_some_and(|owner| owner.side() == self.role.side())
    }

    fn score_play(&self, play: Play, appraiser: &mut Appraiser) -> f32 {
        let hand = self.view.hand();
        let rest = hand - play.cards();
        if rest.is_empty() {
            return WIN + f32::from(play.kind().is_bomb());
        }
        let (standing, after) = (self.worth.of_play(play), appraiser.of(rest));
        let run_out = standing.safe * after.run_out;
        let mut score = after.leads + RUN_OUT * run_out + self.exits(play, true);
        if run_out >= 1.0 {
            score += SURE_WIN;
        }
        if self.role == Role::Up && play.cards().len() <= 2 {
            score += GUARD * standing.grip.min(0.5);
        }
        if play.kind().is_bomb() {
            score += EARLY_BOMB * after.leads.min(0.0);
        }
        score += match self.owner {
            None => shape_of_lead(play),
            Some(_) => self.trick * standing.safe + self.contest(),
        };
        let blunder = wastes_cards(play, hand) || (self.partner_has_trick() && self.fights(play));
        if blunder && run_out < ALL_BUT_WINS { score - BLUNDER } else { score }
    }

    fn score_pass(&self, over: Play, appraiser: &mut Appraiser) -> f32 {
        let partner_leads = self.trick * PARTNER_LEAD;
        let outlook = match (self.role, self.owner) {
            // The landlord has passed, so the partner leads, and with one card goes out.
            (Role::Down, Some(Role::Up)) if self.next.cards() == 1 => SURE_WIN,
            (Role::Down, Some(Role::Up)) => partner_leads,
            (Role::Up, Some(Role::Down)) => {
                partner_leads * self.worth.of_play(over).grip + self.exits(over, false)
            }
            (Role::Down, _) | (Role::Landlord, Some(Role::Up)) => self.exits(over, false),
            _ => 0.0,
        };
        let surrenders = !self.partner_has_trick() && self.owner_cards() == 1;
        appraiser.of(self.view.hand()).leads + outlook - OPPONENT_OUT * f32::from(surrenders)
    }

    fn owner_cards(&self) -> usize {
        let board = self.view.board();
        board.trick_owner().map_or(0, |owner| board.cards_left(owner))
    }

    /// The gain or loss from playing over the table at all.
    fn contest(&self) -> f32 {
        let nearly_out = 1.0 / self.owner_cards() as f32;
        match (self.role, self.partner_has_trick()) {
            (Role::Landlord, _) => LANDLORD_CONTEST + PRESSURE * nearly_out,
            (Role::Down, false) => DOWN_CONTEST + PRESSURE * nearly_out,
            (_, false) => UP_CONTEST + PRESSURE * nearly_out,
            (Role::Down, true) => -DOWN_OVERTAKE - PARTNER_NEAR * nearly_out,
            (_, true) => -UP_OVERTAKE - PARTNER_NEAR * nearly_out,
        }
    }

    /// The gain or loss from seats that may go out over `play`. The previous seat has a turn only
    /// if the play is this seat's `own`.
    fn exits(&self, play: Play, own: bool) -> f32 {
        let next = self.next.goes_out_over(play);
        let previous = if own { (1.0 - next) * self.previous.goes_out_over(play) } else { 0.0 };
        match self.role {
            Role::Landlord => -OPPONENT_OUT * (next + previous),
            Role::Down => PARTNER_OUT * next - OPPONENT_OUT * previous,
            _ => PARTNER_OUT * previous * self.worth.of_play(play).safe - OPPONENT_OUT * next,
        }
    }

    /// Whether a play over the partner's spends a bomb or a top card with no landlord to stop.
    fn fights(&self, play: Play) -> bool {
        let threat = |over| self.role == Role::Up && self.next.goes_out_over(over) > 0.0;
        let dear = play.kind().is_bomb() || play.rank() >= Rank::TWO;
        let needed = play.kind() != Kind::Rocket && self.view.board().to_beat().is_some_and(threat);
        dear && !needed
    }
}

/// Long and low plays go first: they are the hardest to be rid of by following.
fn shape_of_lead(play: Play) -> f32 {
    PER_CARD_LED * play.cards().len() as f32 - PER_RANK_LED * play.rank().index() as f32
}
