//! The `normal` bot. It scores each move by what the rest of the hand is worth, who is likely to
//! lead next, and who might go out. Scores are in leads, as in [`Worth`].

use dizhu_rules::{Action, Kind, Phase, Play, Role, View};

use crate::bidding;
use crate::odds::Odds;
use crate::split::{Appraiser, Worth, wastes_cards};

/// Going out, which nothing outweighs.
const WIN: f32 = 1000.0;
/// A certainty of playing the whole hand without giving up the lead.
const RUN_OUT: f32 = 6.0;
/// A certainty that an opponent goes out on the play that is left on the table.
const OPPONENT_OUT: f32 = 8.0;
/// A certainty that the partner does.
const PARTNER_OUT: f32 = 8.0;
/// How much of that is left when the landlord plays first.
const PAST_LANDLORD: f32 = 0.3;
/// Taking a trick from the opponents, as the landlord and as a farmer.
const LANDLORD_TRICK: f32 = 1.2;
const FARMER_TRICK: f32 = 1.2;
/// What that grows by as an opponent runs out of cards, divided by how many are left.
const URGENCY: f32 = 3.0;
/// Keeping the lead, as a share of taking it.
const KEEP_LEAD: f32 = 0.3;
/// The partner's having the lead, as a share of having it oneself.
const PARTNER_LEAD: f32 = 1.0;
/// The chance that a partner who has yet to play takes the trick.
const PARTNER_TAKES: f32 = 0.2;
/// Answering an opponent at all.
const LANDLORD_CONTEST: f32 = 0.2;
const FARMER_CONTEST: f32 = 0.2;
/// Playing over the partner.
const OVERTAKE: f32 = 0.3;
/// What the seat before the landlord gains by leaving a solo or a pair that is dear to beat.
const GUARD: f32 = 0.5;
/// Each card of a lead.
const PER_CARD_LED: f32 = 0.05;
/// A lead that the hand can take back with a higher play of its kind.
const RECAPTURE: f32 = 0.3;
/// A bomb spent on a hand that stays weak.
const EARLY_BOMB: f32 = 0.3;
/// A move that a person would see as a blunder, unless it all but wins.
const BLUNDER: f32 = 20.0;
const ALL_BUT_WINS: f32 = 0.8;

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
    let score = |action: Action| match action.play() {
        Some(play) => (table.score_play(play, &mut appraiser), action),
        None => (table.score_pass(&mut appraiser), action),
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
            Role::Landlord => (vec![next.clone(), previous.clone()], LANDLORD_TRICK),
            Role::Down => (vec![previous.clone()], FARMER_TRICK),
            _ => (vec![next.clone()], FARMER_TRICK),
        };
        let shortest = opponents.iter().map(Odds::cards).min().unwrap_or(1);
        Self {
            view,
            role,
            next,
            previous,
            worth: Worth::new(view.hand(), opponents),
            owner: board.trick_owner().and_then(|owner| board.role(owner)),
            trick: trick + URGENCY / shortest as f32,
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
        if self.role == Role::Up && play.cards().len() <= 2 {
            score += GUARD * standing.grip.min(0.5);
        }
        if play.kind().is_bomb() {
            score += EARLY_BOMB * after.leads.min(0.0);
        }
        score += match self.owner {
            None => self.trick * KEEP_LEAD * standing.grip + self.shape_of_lead(play),
            Some(_) if self.partner_has_trick() => self.trick * standing.grip - OVERTAKE,
            Some(_) if self.role == Role::Landlord => self.trick * standing.grip + LANDLORD_CONTEST,
            Some(_) => self.trick * standing.grip + FARMER_CONTEST,
        };
        let blunder = wastes_cards(play, hand) || (self.partner_has_trick() && self.fights(play));
        if blunder && run_out < ALL_BUT_WINS { score - BLUNDER } else { score }
    }

    fn score_pass(&self, appraiser: &mut Appraiser) -> f32 {
        let leads = appraiser.of(self.view.hand()).leads;
        let Some(over) = self.view.board().to_beat() else { return leads };
        let (partner_leads, exits) = match (self.role, self.owner) {
            // The landlord has passed, so the partner leads, and with one card goes out.
            (Role::Down, Some(Role::Up)) => (1.0, PARTNER_OUT * f32::from(self.next.cards() == 1)),
            (Role::Up, Some(Role::Down)) => {
                (self.worth.of_play(over).grip, self.exits(over, false))
            }
            (Role::Down, _) => (PARTNER_TAKES, self.exits(over, false)),
            (Role::Landlord, Some(Role::Up)) => (0.0, self.exits(over, false)),
            _ => (0.0, 0.0),
        };
        let owner = self.view.board().trick_owner().filter(|_| !self.partner_has_trick());
        let last_card = owner.is_some_and(|owner| self.view.board().cards_left(owner) == 1);
        let surrender = if last_card { OPPONENT_OUT * (1.0 - partner_leads) } else { 0.0 };
        leads + self.trick * PARTNER_LEAD * partner_leads + exits - surrender
    }

    /// The gain or loss from seats that may go out over `play`. The previous seat has a turn only
    /// if the play is this seat's `own`.
    fn exits(&self, play: Play, own: bool) -> f32 {
        let next = self.next.goes_out_over(play);
        let previous = if own { (1.0 - next) * self.previous.goes_out_over(play) } else { 0.0 };
        match self.role {
            Role::Landlord => -OPPONENT_OUT * (next + previous),
            Role::Down => PARTNER_OUT * next - OPPONENT_OUT * previous,
            _ => PARTNER_OUT * PAST_LANDLORD * previous - OPPONENT_OUT * next,
        }
    }

    /// Long leads are hard to answer, and one that the hand can take back keeps the initiative.
    fn shape_of_lead(&self, play: Play) -> f32 {
        let (copies, rest) = (play.kind().copies(), self.view.hand() - play.cards());
        let top = rest.at_least(copies).highest().filter(|top| *top > play.rank());
        let recapture = match top {
            Some(top) if play.length() == 1 && copies < 4 => self.worth.of_group(copies, top).grip,
            _ => 0.0,
        };
        PER_CARD_LED * play.cards().len() as f32 + RECAPTURE * recapture
    }

    /// Whether a play over the partner's spends a bomb or a top card with no landlord to stop.
    fn fights(&self, play: Play) -> bool {
        let threat = |over| self.role == Role::Up && self.next.goes_out_over(over) > 0.0;
        let dear = play.kind().is_bomb() || play.rank() >= dizhu_rules::Rank::TWO;
        let needed = play.kind() != Kind::Rocket && self.view.board().to_beat().is_some_and(threat);
        dear && !needed
    }
}
