//! The inputs of the actor and the judge: one seat's view of the card play, and one move.

use dizhu_net::Sparse;
use dizhu_rules::variant::{BySeat, Factor, Pile, Play, Seat, View};
use dizhu_rules::{Auction, Rank, RankSet, Side};

use super::Deck;
use super::knowledge::{Conduct, MORE_PLAYER, PLAYER, SPEECHES};
use super::layout::{
    ACROSS, ALL_ROLES, BOMB, ByRole, CARDS, CardFields, FAMILIES, Field, GAME, MORE_CARDS, PLAY,
    ROLES, family, higher_bodies, layout, role, set_bomb, set_game, set_headroom, set_play,
};
use super::outline::{CONTROL, MORE_OUTLINE, OUTLINE, Outliner, Threat};
use crate::hard::value::headroom;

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
    // The second generation's inputs start here.
    THE_GAME: GAME,
    SITUATION_OF_FOUR: ALL_ROLES * ALL_ROLES,
    MORE_HAND: MORE_CARDS,
    MORE_UNSEEN: MORE_CARDS,
    MORE_KITTY: MORE_CARDS,
    BOMB_TO_BEAT: BOMB,
    ACROSS_PLAYER: PLAYER,
    ACROSS_SPEECH: SPEECHES,
    ACROSS_DOUBLED: 1,
    MORE_OTHERS: ALL_ROLES * MORE_PLAYER,
    BOMBS_ALLOWED: ALL_ROLES * 3,
    PASS_OF_FOUR: ALL_ROLES * ALL_ROLES,
    BOMB_MOVE: BOMB,
    WILDS_SPENT: FAMILIES * 3,
    // For each role: that player would win by following in kind.
    LETS_OUT: ALL_ROLES,
    MORE_AFTER: MORE_OUTLINE,
});

const HAND_CARDS: CardFields = CardFields(HAND, MORE_HAND);

/// Encodes a view in the card play.
#[derive(Clone, Copy)]
pub struct SeatFeatures<'a> {
    view: View<'a>,
    deck: Deck,
    /// Only the natural cards.
    unseen: Pile,
    threat: Threat,
    plays_needed: usize,
    conduct: BySeat<Conduct>,
    roles: BySeat<usize>,
    hears_bids: bool,
}

impl<'a> SeatFeatures<'a> {
    /// How many inputs each generation has.
    pub(crate) const INPUTS: [usize; 2] = [CONTROL_AFTER.end(), INPUTS];
    /// How many heads: one for each role.
    pub(crate) const HEADS: [usize; 2] = [ROLES, ALL_ROLES];

    /// The features of a view on a board that has a landlord.
    pub(crate) fn new(view: View<'a>, outliner: &mut Outliner) -> Self {
        let (board, me) = (view.board(), view.seat());
        let deck = Deck::new(board.plays());
        let unseen = deck.naturals(view.unseen());
        let opponents = board.others(me).filter(|seat| board.side(*seat) != view.side());
        let most_cards = opponents.map(|seat| board.cards_left(seat)).max().unwrap_or(0);
        Self {
            view,
            deck,
            unseen,
            threat: Threat::new(unseen, most_cards),
            plays_needed: outliner.outline(deck, view.hand(), board.may_keep(me)).plays,
            conduct: Conduct::of_each(board, board.landlord().unwrap_or_default()),
            roles: BySeat::from_fn(board.variant(), |seat| role(board, seat)),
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
        self.roles[self.view.seat()]
    }

    /// The inputs that all moves share.
    pub(crate) fn position(&self, inputs: &mut Sparse) {
        let Self { view, deck, .. } = *self;
        let (board, hand) = (view.board(), view.hand());
        set_game(THE_GAME, inputs, board);
        set_headroom(THE_GAME, inputs, headroom(board));
        self.set_situation([SITUATION, SITUATION_OF_FOUR], inputs);
        HAND_CARDS.set_cards(inputs, deck, hand);
        self.add_standings(inputs, hand, 1.0);
        CardFields(UNSEEN, MORE_UNSEEN).set_counts(inputs, deck, view.unseen());
        let rocket = usize::from(deck.has_rocket(self.unseen));
        UNSEEN_BOMBS.part(5, rocket).set(inputs, self.unseen.at_least(4).len());
        if view.side() == Some(Side::Farmers) {
            CardFields(KITTY, MORE_KITTY).set_counts(inputs, deck, board.kitty_unplayed());
        }
        if let Some(play) = board.to_beat() {
            set_play(TO_BEAT, inputs, play);
            set_bomb(BOMB_TO_BEAT, inputs, play);
            TO_BEAT_STANDING.set(inputs, higher_bodies(self.unseen, play).len());
        }
        for side in [Side::Landlord, Side::Farmers] {
            if board.spring_possible(side) {
                SPRING.set(inputs, side as usize);
            }
        }
        if board.is_snapshot() {
            let held: usize = self.others().map(|seat| board.cards_left(seat)).sum();
            let untold = view.unseen().len().saturating_sub(held + board.variant().aside_size());
            SNAPSHOT.set(inputs, untold.div_ceil(8));
        }
        self.set_players(inputs);
    }

    fn set_players(&self, inputs: &mut Sparse) {
        let board = self.view.board();
        for seat in self.others() {
            let role = self.roles[seat];
            let groups =
                [ByRole(OTHERS, ACROSS_PLAYER).of(role), MORE_OTHERS.part(MORE_PLAYER, role)];
            self.conduct[seat].set(groups, inputs, board, seat);
        }
        for seat in board.seats() {
            if let Some(allowed) = board.bombs_allowed(seat) {
                BOMBS_ALLOWED.part(3, self.roles[seat]).set(inputs, allowed);
            }
        }
        if !self.hears_bids || self.conduct.values().all(|conduct| conduct.speech == 0) {
            return NO_BIDS.set(inputs, usize::from(board.rules().auction != Auction::None));
        }
        let stakes = board.stakes();
        for seat in self.others() {
            let role = self.roles[seat];
            ByRole(SPEECH, ACROSS_SPEECH).of(role).set(inputs, self.conduct[seat].speech);
            let redoubled = stakes.redoubled && board.landlord() == Some(seat);
            let doubled = stakes.doubled[seat] || redoubled || stakes.factors[seat] != Factor::One;
            ByRole(DOUBLED, ACROSS_DOUBLED).of(role).flag(inputs, doubled);
        }
    }

    /// The inputs of one play, or of the pass.
    pub(crate) fn of_move(&self, inputs: &mut Sparse, play: Option<Play>, outliner: &mut Outliner) {
        let Self { view, deck, .. } = *self;
        let (board, hand) = (view.board(), view.hand());
        let left = hand - play.map_or(Pile::EMPTY, Play::cards);
        let after = outliner.outline(deck, left, board.may_keep(view.seat()));
        after.set(AFTER, inputs);
        after.set_more(MORE_AFTER, inputs);
        after.set_control(CONTROL_AFTER, inputs, self.threat);
        let Some(play) = play else { return self.set_situation([PASS, PASS_OF_FOUR], inputs) };

        let (cards, beaten_by) = (play.cards(), higher_bodies(self.unseen, play).len());
        HAND_CARDS.leave_cards(inputs, deck, hand, left);
        self.add_standings(inputs, hand.only(cards.ranks()), -1.0);
        self.add_standings(inputs, left.only(cards.ranks()), 1.0);
        set_play(MOVE, inputs, play);
        set_bomb(BOMB_MOVE, inputs, play);
        WILDS_SPENT.part(3, family(play.kind())).set_from(inputs, 1, deck.wilds(cards));
        BEATEN_BY.part(7, family(play.kind())).set(inputs, beaten_by);
        let room = |seat| (board.cards_left(seat).cmp(&cards.len()) as isize + 1) as usize;
        let [next, previous] = [board.after(view.seat()), board.before(view.seat())].map(room);
        ROOM_TO_FOLLOW.part(3, next).set(inputs, previous);
        for seat in self.others() {
            let role = self.roles[seat];
            self.conduct[seat].set_against(MORE_OTHERS.part(MORE_PLAYER, role), inputs, play);
            if (board.cards_to_go(seat)..=board.cards_left(seat)).contains(&cards.len()) {
                LETS_OUT.set(inputs, role);
            }
        }
        if let Some(over) = board.to_beat().filter(|over| over.kind() == play.kind()) {
            OVERSHOOT.set(inputs, higher_bodies(self.unseen, over).len().saturating_sub(beaten_by));
        }
        PLAYS_SAVED.set(inputs, (self.plays_needed + 3).saturating_sub(after.plays));
    }

    #[inline]
    fn add_standings(&self, inputs: &mut Sparse, cards: Pile, amount: f32) {
        let standing =
            |rank: Rank, copies| (self.unseen.at_least(copies) & RankSet::above(rank)).len();
        for rank in self.deck.naturals(cards).ranks() - cards.at_least(4) {
            let copies = cards.count(rank);
            if let standing @ ..STANDINGS = standing(rank, copies) {
                STANDING.part(STANDINGS, copies - 1).add(inputs, standing, amount);
            }
        }
    }

    /// My role and that of whoever made the play to beat.
    fn set_situation(&self, [of_three, of_four]: [Field; 2], inputs: &mut Sparse) {
        let board = self.view.board();
        let (mine, owners) =
            (self.head(), self.roles[board.trick_owner().unwrap_or(self.view.seat())]);
        if mine != ACROSS && owners != ACROSS {
            of_three.part(ROLES, mine).set(inputs, (owners + ROLES - mine) % ROLES);
        } else {
            of_four.part(ALL_ROLES, mine).set(inputs, owners);
        }
    }

    fn others(&self) -> impl Iterator<Item = Seat> {
        self.view.board().others(self.view.seat())
    }
}
