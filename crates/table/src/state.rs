//! The table as one viewer sees it. This is the only way from a game to a client.

use dizhu_rules::{
    self as rules, Action, Board, BySeat, Game, Phase, Rank, Seat, Side, Spring, View,
};
use serde::{Serialize, Serializer};

use crate::action::{WireAction, highest_first};
use crate::finished::Share;
use crate::practice::Origin;
use crate::presence::Autoplay;
use crate::question::with_suits;
use crate::room::Sitter;
use crate::round::Round;
use crate::settings::{Settings, preset_of};
use crate::{Millis, Player, Table};

/// What has just happened. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Events(pub(crate) Vec<Event>);

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Event {
    Deal,
    Action(Move),
    Landlord { seat: Seat },
    Timeout { seat: Seat },
    Over,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Move {
    seat: Seat,
    action: WireAction,
}

impl From<&rules::Event> for Move {
    fn from(event: &rules::Event) -> Self {
        Self { seat: event.seat, action: event.into() }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "state")]
struct State<'a> {
    seq: u64,
    events: &'a [Event],
    room: RoomState<'a>,
    game: Option<GameState<'a>>,
    me: Me,
}

#[derive(Serialize)]
struct RoomState<'a> {
    code: &'a str,
    host: Option<&'a Player>,
    settings: Settings,
    preset: Option<&'static str>,
    hands: u32,
    spectators: usize,
    seats: BySeat<Option<ChairState<'a>>>,
}

#[derive(Serialize)]
struct ChairState<'a> {
    #[serde(flatten)]
    sitter: &'a Sitter,
    score: i64,
    ready: bool,
    online: bool,
    leaving: bool,
    autoplay: Option<Autoplay>,
}

#[derive(Serialize)]
struct GameState<'a> {
    id: &'a str,
    origin: Option<&'a Origin>,
    #[serde(flatten)]
    scene: Scene,
    turn: Option<Turn>,
    result: Option<Outcome<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Vec<Move>>,
}

/// What lies on the table.
#[derive(Serialize)]
pub(crate) struct Scene {
    phase: Phase,
    auction: &'static str,
    landlord: Option<Seat>,
    kitty: Vec<u8>,
    to_beat: Option<Move>,
    stakes: Stakes,
    seats: BySeat<SeatState>,
}

impl Scene {
    /// The same for everybody. It takes all from the board, until a game is won.
    pub(crate) fn new(game: &Game) -> Self {
        let board = game.board();
        let winner = board.settlement().and_then(|settlement| settlement.winner);
        let shown = |seat| match board.open_hand() {
            _ if winner.is_some() => Some(game.view(seat).cards()),
            Some(_) if board.landlord() == Some(seat) => Some(board.open_cards()),
            _ => None,
        };
        let last_play = board.history().iter().rfind(|event| event.action.play().is_some());
        Self {
            phase: board.phase(),
            auction: board.rules().auction.name(),
            landlord: board.landlord(),
            kitty: highest_first(board.kitty_cards()),
            to_beat: board.to_beat().and(last_play).map(Move::from),
            stakes: stakes(board.stakes()),
            seats: BySeat::from_fn(|seat| SeatState {
                count: board.cards_left(seat),
                doubled: board.stakes().doubled[seat],
                multiplier: multiplier(board, seat),
                last: lying_before(board, seat).map(WireAction::from),
                cards: shown(seat).map(highest_first),
            }),
        }
    }
}

#[derive(Serialize)]
struct Turn {
    seat: Seat,
    number: u64,
    clock: Option<Clock>,
}

#[derive(Serialize)]
struct Clock {
    left_ms: Millis,
    total_ms: Millis,
}

#[derive(Serialize)]
struct Stakes {
    bid: u8,
    robs: u8,
    bombs: u8,
    open_hand: bool,
    redoubled: bool,
    spring: Option<Side>,
    cap: Option<u32>,
    multiplier: u32,
}

#[derive(Serialize)]
struct SeatState {
    count: usize,
    doubled: bool,
    multiplier: u64,
    last: Option<WireAction>,
    cards: Option<Vec<u8>>,
}

#[derive(Serialize)]
struct Outcome<'a> {
    winner: Option<Side>,
    seats: &'a BySeat<Share>,
}

#[derive(Serialize)]
struct Me {
    seat: Option<Seat>,
    host: bool,
    cards: Vec<u8>,
    actions: Vec<WireAction>,
    counter: Option<Counter>,
}

struct Counter(rules::Hand);

impl Serialize for Counter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Rank::all().map(|rank| (rank.symbol(), self.0.count(rank))))
    }
}

impl Table {
    /// The `state` message for the player whose id is `viewer`, with the game's `history` or without.
    pub fn state(
        &self,
        viewer: &str,
        seq: u64,
        news: &Events,
        history: bool,
        now: Millis,
    ) -> String {
        let game = self.room.round.as_ref().map(|round| self.game_state(round, history, now));
        let state =
            State { seq, events: &news.0, room: self.room_state(), game, me: self.me(viewer) };
        serde_json::to_string(&state).expect("a state has no map with keys that JSON refuses")
    }

    fn room_state(&self) -> RoomState<'_> {
        let chair_state = |seat| {
            let chair = self.room.chairs[seat].as_ref()?;
            Some(ChairState {
                sitter: &chair.sitter,
                score: chair.score,
                ready: chair.ready,
                online: chair.sitter.player().is_none_or(|it| self.presence.is_online(&it.id)),
                leaving: chair.leaving,
                autoplay: self.autoplay(seat),
            })
        };
        RoomState {
            code: &self.room.code,
            host: self.host(),
            settings: self.room.settings,
            preset: preset_of(&self.room.settings.rules),
            hands: self.room.hands,
            spectators: self.audience,
            seats: BySeat::from_fn(chair_state),
        }
    }

    fn game_state<'a>(&self, round: &'a Round, history: bool, now: Millis) -> GameState<'a> {
        let board = round.game.board();
        let winner = board.settlement().and_then(|settlement| settlement.winner);
        let clock = self.clock().zip(self.room.settings.turn_time());
        let clock =
            clock.map(|(end, total_ms)| Clock { left_ms: end.saturating_sub(now), total_ms });
        GameState {
            id: &round.id,
            origin: round.origin.as_ref(),
            scene: Scene::new(&round.game),
            turn: board.turn().map(|seat| Turn { seat, number: self.room.turn, clock }),
            result: round.shares.as_ref().map(|seats| Outcome { winner, seats }),
            history: history.then(|| board.history().iter().map(Move::from).collect()),
        }
    }

    fn me(&self, viewer: &str) -> Me {
        let seat = self.room.seat_of(viewer);
        let host = self.host().is_some_and(|host| host.id == viewer);
        let mut me = Me { seat, host, cards: Vec::new(), actions: Vec::new(), counter: None };
        let Some(round) = &self.room.round else { return me };
        // Whoever took a seat after a hand has no cards in it.
        let played = |seat: &Seat| {
            let sitter = round.shares.as_ref().map(|shares| &shares[*seat].sitter);
            sitter.is_none_or(|sitter| sitter.player().is_some_and(|player| player.id == viewer))
        };
        let view: Option<View> = seat.filter(played).map(|seat| round.game.view(seat));
        if let Some(view) = view {
            me.cards = highest_first(view.cards());
            let wire = |action| with_suits(action, view.cards(), round.seed);
            me.actions = view.actions().into_iter().map(wire).collect();
        }
        let unplayed = rules::Hand::DECK - round.game.board().played();
        let unseen = view.map_or(unplayed, |view| view.unseen());
        me.counter = self.room.settings.counter.then_some(Counter(unseen));
        me
    }
}

fn stakes(stakes: &rules::Stakes) -> Stakes {
    let side = |spring| if spring == Spring::Landlord { Side::Landlord } else { Side::Farmers };
    Stakes {
        bid: stakes.bid.value(),
        robs: stakes.robs,
        bombs: stakes.bombs,
        open_hand: stakes.open_hand,
        redoubled: stakes.redoubled,
        spring: stakes.spring.map(side),
        cap: stakes.cap.map(Into::into),
        multiplier: stakes.multiplier(),
    }
}

fn multiplier(board: &Board, seat: Seat) -> u64 {
    let against = |farmer| u64::from(board.stakes().multiplier_for(farmer));
    match board.landlord() == Some(seat) {
        true => against(seat.next()) + against(seat.previous()),
        false => against(seat),
    }
}

/// The seat's latest action in this trick, or before the first lead in the latest phase.
fn lying_before(board: &Board, seat: Seat) -> Option<&rules::Event> {
    let history = board.history();
    let phase = history.last()?.action.phase();
    let starts_trick = |events: &[rules::Event]| matches!(events, [a, b, lead] if [a.action, b.action] == [Action::Pass; 2] && lead.action != Action::Pass);
    let lead = history.windows(3).rposition(starts_trick).map_or(0, |passes| passes + 2);
    let own = history[lead..].iter().rfind(|event| event.seat == seat);
    own.filter(|event| event.action.phase() == phase && board.turn() != Some(seat))
}
