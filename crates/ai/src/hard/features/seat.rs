//! The inputs of the actor and the judge: one seat's view of the card play, and one move.

use dizhu_net::Sparse;
use dizhu_rules::{Auction, Hand, Play, Rank, RankSet, Role, Seat, Side, View};

use super::knowledge::{Conduct, PLAYER, SPEECHES};
use super::layout::{
    CARDS, FAMILIES, Field, PLAY, ROLES, bombs, family, higher_bodies, layout, set_play,
};
use super::outline::{CONTROL, OUTLINE, Outliner, Threat};

/// A group's standing is how many unseen ranks beat it in kind. Only the top few are encoded.
const STANDINGS: usize = 5;

layout!(INPUTS {
    // Who I am and who made the play to beat, counted from me.
    SITUATION: ROLES * ROLES,
    HAND: CARDS,
    STANDING: 3 * STANDINGS,
    UNSEEN: CARDS,
    UNSEEN_BOMBS: 2 * 5,
    KITTY: CARDS,
    TO_BEAT: PLAY,
    TO_BEAT_STANDING: 6,
    OTHERS: ROLES * PLAYER,
    // Random hands, or an auction that is not known.
    NO_BIDS: 2,
    SPEECH: ROLES * SPEECHES,
    DOUBLED: ROLES,
    SPRING: 2,
    // How many played cards a snapshot leaves out.
    SNAPSHOT: 6,
    PASS: ROLES * ROLES,
    MOVE: PLAY,
    BEATEN_BY: FAMILIES * 7,
    // For the next and the previous player: too few cards to follow, exactly enough, or more.
    ROOM_TO_FOLLOW: 3 * 3,
    // How many of the unseen ranks the move gets above that the play to beat did not.
    OVERSHOOT: 6,
    PLAYS_SAVED: 6,
    AFTER: OUTLINE,
    CONTROL_AFTER: CONTROL,
});

/// Encodes a view in the card play.
#[derive(Clone, Copy)]
pub struct SeatFeatures<'a> {
    view: View<'a>,
    landlord: Seat,
    unseen: Hand,
    threat: Threat,
    plays_needed: usize,
    hears_bids: bool,
}

impl<'a> SeatFeatures<'a> {
    /// How many inputs there are.
    pub(crate) const INPUTS: usize = INPUTS;
    /// One for each role.
    pub(crate) const HEADS: usize = ROLES;

    /// The features of a view on a board that has a landlord.
    pub(crate) fn new(view: View<'a>, outliner: &mut Outliner) -> Self {
        let (board, unseen) = (view.board(), view.unseen());
        Self {
            view,
            landlord: board.landlord().unwrap_or_default(),
            unseen,
            threat: Threat::new(unseen, most_enemy_cards(&view)),
            plays_needed: outliner.outline(view.hand()).plays,
            hears_bids: true,
        }
    }

    /// The same as if the auction had not been told, as a caller of the engine may leave it out.
    pub fn without_bids(self) -> Self {
        Self { hears_bids: false, ..self }
    }

    /// The view that is encoded.
    pub fn view(&self) -> View<'a> {
        self.view
    }

    /// Which of the network's heads serves this seat.
    pub(crate) fn head(&self) -> usize {
        self.role(self.view.seat()) as usize
    }

    /// The inputs that all moves share.
    pub(crate) fn position(&self, inputs: &mut Sparse) {
        let (board, hand) = (self.view.board(), self.view.hand());
        SITUATION.set(inputs, self.situation());
        HAND.set_cards(inputs, hand);
        self.add_standings(inputs, hand, 1.0);
        UNSEEN.set_counts(inputs, self.unseen);
        let rocket = usize::from(self.unseen.contains(Hand::JOKERS));
        UNSEEN_BOMBS.part(5, rocket).set(inputs, bombs(self.unseen) - rocket);
        if self.view.seat() != self.landlord {
            KITTY.set_counts(inputs, board.kitty_unplayed());
        }
        if let Some(play) = board.to_beat() {
            set_play(TO_BEAT, inputs, play);
            TO_BEAT_STANDING.set(inputs, higher_bodies(self.unseen, play).len());
        }
        for side in [Side::Landlord, Side::Farmers] {
            if board.spring_possible(side) {
                SPRING.set(inputs, side as usize);
            }
        }
        if board.is_snapshot() {
            let held: usize = self.others().map(|seat| board.cards_left(seat)).iter().sum();
            SNAPSHOT.set(inputs, self.unseen.len().saturating_sub(held).div_ceil(8));
        }
        self.set_players(inputs);
    }

    fn set_players(&self, inputs: &mut Sparse) {
        let board = self.view.board();
        let conduct = Conduct::of_each(board, self.landlord);
        for seat in self.others() {
            conduct[seat].set(OTHERS.part(PLAYER, self.role(seat) as usize), inputs, board, seat);
        }
        if !self.hears_bids || conduct.values().all(|conduct| conduct.speech == 0) {
            return NO_BIDS.set(inputs, usize::from(board.rules().auction != Auction::None));
        }
        let stakes = board.stakes();
        for seat in self.others() {
            let role = self.role(seat) as usize;
            SPEECH.part(SPEECHES, role).set(inputs, conduct[seat].speech);
            if stakes.doubled[seat] || (stakes.redoubled && seat == self.landlord) {
                DOUBLED.set(inputs, role);
            }
        }
    }

    /// The inputs of one play, or of the pass.
    pub(crate) fn of_move(&self, inputs: &mut Sparse, play: Option<Play>, outliner: &mut Outliner) {
        let (board, hand) = (self.view.board(), self.view.hand());
        let after = outliner.outline(hand - play.map_or(Hand::EMPTY, Play::cards));
        after.set(AFTER, inputs);
        after.set_control(CONTROL_AFTER, inputs, self.threat);
        let Some(play) = play else { return PASS.set(inputs, self.situation()) };

        let (cards, beaten_by) = (play.cards(), higher_bodies(self.unseen, play).len());
        HAND.remove_cards(inputs, hand, cards);
        self.add_standings(inputs, hand.only(cards.ranks()), -1.0);
        self.add_standings(inputs, after.hand.only(cards.ranks()), 1.0);
        set_play(MOVE, inputs, play);
        BEATEN_BY.part(7, family(play.kind())).set(inputs, beaten_by);
        let [next, previous] = self
            .others()
            .map(|seat| (board.cards_left(seat).cmp(&cards.len()) as isize + 1) as usize);
        ROOM_TO_FOLLOW.part(3, next).set(inputs, previous);
        if let Some(over) = board.to_beat().filter(|over| over.kind() == play.kind()) {
            OVERSHOOT.set(inputs, higher_bodies(self.unseen, over).len() - beaten_by);
        }
        PLAYS_SAVED.set(inputs, (self.plays_needed + 3).saturating_sub(after.plays));
    }

    #[inline]
    fn add_standings(&self, inputs: &mut Sparse, cards: Hand, amount: f32) {
        let standing =
            |rank: Rank, copies| (self.unseen.at_least(copies) & RankSet::above(rank)).len();
        for rank in cards.ranks() - cards.at_least(4) {
            let copies = cards.count(rank);
            if let standing @ ..STANDINGS = standing(rank, copies) {
                STANDING.part(STANDINGS, copies - 1).add(inputs, standing, amount);
            }
        }
    }

    fn situation(&self) -> usize {
        let me = self.view.seat();
        let owner = self.view.board().trick_owner().unwrap_or(me);
        self.head() * ROLES + owner.role(me) as usize
    }

    fn role(&self, seat: Seat) -> Role {
        seat.role(self.landlord)
    }

    fn others(&self) -> [Seat; 2] {
        [self.view.seat().next(), self.view.seat().previous()]
    }
}

/// The most cards that one opponent of the viewing seat holds.
pub(crate) fn most_enemy_cards(view: &View) -> usize {
    let (board, me) = (view.board(), view.seat());
    match board.landlord().filter(|landlord| *landlord != me) {
        Some(landlord) => board.cards_left(landlord),
        None => board.cards_left(me.next()).max(board.cards_left(me.previous())),
    }
}
