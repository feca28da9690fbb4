//! All that a table stores: who sits where, the scores and the hand in play.

use dizhu_rules::{BySeat, Game, Record, Seat};
use serde::{Deserialize, Serialize};

use crate::levels::BotLevel;
use crate::practice::{Origin, Practice};
use crate::round::Round;
use crate::settings::{Changes, Settings};
use crate::{Player, Refusal};

/// The version of a stored room.
pub(crate) const FORMAT: u32 = 1;
/// How many people who gave up a seat have their score kept for their return.
const SCORES_KEPT: usize = 16;

/// A request for a room: the body of the protocol's `POST /rooms`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewRoom {
    settings: Changes,
    bots: Vec<BotLevel>,
    ready: bool,
    seat: Option<Seat>,
    origin: Option<Origin>,
    #[serde(skip)]
    source: Option<Record>,
}

impl NewRoom {
    /// The id of the game that the room is to play on from, if any.
    #[doc(hidden)]
    pub fn origin(&self) -> Option<&str> {
        self.origin.as_ref().map(|origin| origin.game.as_str())
    }

    /// The same request with the record of its [`origin`](Self::origin), without which it is refused.
    #[must_use]
    #[doc(hidden)]
    pub fn with_source(self, record: Record) -> Self {
        Self { source: Some(record), ..self }
    }
}

/// A person or a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sitter {
    player: Option<Player>,
    bot: Option<BotLevel>,
}

impl Sitter {
    pub(crate) fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    pub(crate) fn bot(&self) -> Option<BotLevel> {
        self.bot
    }

    pub(crate) fn rating(&self) -> Option<i64> {
        self.player().map(Player::rating).or_else(|| self.bot?.rating())
    }
}

/// A seat that is taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chair {
    pub sitter: Sitter,
    pub score: i64,
    pub ready: bool,
    /// The person stood up in a hand, and the seat is free once it ends.
    pub leaving: bool,
    /// The person asked for autoplay.
    pub autoplay: bool,
}

impl Chair {
    fn new(sitter: Sitter, score: i64) -> Self {
        Self { ready: sitter.bot.is_some(), sitter, score, leaving: false, autoplay: false }
    }

    pub(crate) fn player_mut(&mut self) -> Option<&mut Player> {
        self.sitter.player.as_mut()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub format: u32,
    pub code: String,
    /// The id of the person who hosts whenever they are there.
    pub owner: Option<String>,
    pub settings: Settings,
    pub chairs: BySeat<Option<Chair>>,
    /// By player id, the longest gone first.
    kept_scores: Vec<(String, i64)>,
    /// How many games were finished here.
    pub hands: u32,
    /// Rises with each deal and each action, so that no two turns share a number.
    pub turn: u64,
    pub round: Option<Round>,
    /// All passed, so the next deal waits for nobody to be ready.
    pub deal_again: bool,
    /// Where every hand starts, until the rules are changed.
    pub practice: Option<Practice>,
}

impl Room {
    pub(crate) fn new(code: String, host: Player, request: NewRoom) -> Result<Self, Refusal> {
        let practise = |origin| Practice::new(origin, &request.source.ok_or(Refusal::NotFound)?);
        let practice = request.origin.map(practise).transpose()?;
        let mut settings = Settings::default().with(&request.settings)?;
        settings.rules = practice.as_ref().map_or(settings.rules, |it| *it.start.board().rules());
        let mut room = Self {
            format: FORMAT,
            code,
            owner: None,
            settings,
            chairs: BySeat::default(),
            kept_scores: Vec::new(),
            hands: 0,
            turn: 0,
            round: None,
            deal_again: false,
            practice,
        };
        room.sit(&host, request.seat)?;
        room.chair_of(&host.id)?.ready = request.ready;
        for level in request.bots {
            room.seat_bot(room.free_seat()?, level)?;
        }
        Ok(room)
    }

    /// The hand that is being played.
    pub(crate) fn live(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.game.turn().is_some())
    }

    pub(crate) fn game(&self) -> Result<&Game, Refusal> {
        self.live().map(|round| &round.game).ok_or(Refusal::NoGame)
    }

    pub(crate) fn between_hands(&self) -> Result<(), Refusal> {
        if self.live().is_some() { Err(Refusal::InGame) } else { Ok(()) }
    }

    /// The people who have a seat.
    pub(crate) fn people(&self) -> impl Iterator<Item = (Seat, &Player, &Chair)> + Clone {
        self.chairs.iter().filter_map(|(seat, chair)| {
            let chair = chair.as_ref()?;
            Some((seat, chair.sitter.player()?, chair))
        })
    }

    /// The people who have a seat and mean to keep it.
    pub(crate) fn staying(&self) -> impl Iterator<Item = &Player> + Clone {
        self.people().filter(|(_, _, chair)| !chair.leaving).map(|(_, player, _)| player)
    }

    /// Whether bots leave no seat for a second person.
    pub(crate) fn is_against_bots(&self) -> bool {
        let is_bot =
            |chair: &Option<Chair>| chair.as_ref().is_some_and(|it| it.sitter.bot.is_some());
        self.chairs.values().filter(|chair| !is_bot(chair)).count() <= 1
    }

    pub(crate) fn seat_of(&self, id: &str) -> Option<Seat> {
        self.people().find(|(_, player, _)| player.id == id).map(|(seat, ..)| seat)
    }

    pub(crate) fn chair_of(&mut self, id: &str) -> Result<&mut Chair, Refusal> {
        self.seat_of(id).and_then(|seat| self.chairs[seat].as_mut()).ok_or(Refusal::NotSeated)
    }

    fn free_seat(&self) -> Result<Seat, Refusal> {
        Seat::all().find(|seat| self.chairs[*seat].is_none()).ok_or(Refusal::RoomFull)
    }

    /// Takes `wanted` or any free seat. Asking for the seat that one has takes back a [`stand`](Self::stand).
    pub(crate) fn sit(&mut self, player: &Player, wanted: Option<Seat>) -> Result<(), Refusal> {
        let own = self.seat_of(&player.id);
        let seat = wanted.or(own).map_or_else(|| self.free_seat(), Ok)?;
        if own == Some(seat) {
            self.chair_of(&player.id)?.leaving = false;
        } else if self.chairs[seat].is_some() {
            return Err(Refusal::SeatTaken);
        } else {
            own.into_iter().for_each(|own| self.vacate(own));
            let kept = self.kept_scores.iter().position(|(id, _)| *id == player.id);
            let score = kept.map_or(0, |index| self.kept_scores.remove(index).1);
            let sitter = Sitter { player: Some(player.clone()), bot: None };
            self.chairs[seat] = Some(Chair::new(sitter, score));
        }
        self.settle_owner();
        Ok(())
    }

    /// Frees the seat, or in a hand marks it to be freed.
    pub(crate) fn stand(&mut self, seat: Seat) {
        let in_hand = self.live().is_some();
        match &mut self.chairs[seat] {
            Some(chair) if in_hand => chair.leaving = true,
            _ => self.vacate(seat),
        }
        self.settle_owner();
    }

    pub(crate) fn erase(&mut self, id: &str) {
        for seat in Seat::all() {
            let shares = self.round.as_mut().and_then(|round| round.shares.as_mut());
            let seated = self.chairs[seat].as_mut().map(|chair| &mut chair.sitter);
            let sitters = seated.into_iter().chain(shares.map(|shares| &mut shares[seat].sitter));
            let players = sitters.filter_map(|sitter| sitter.player.as_mut());
            players.filter(|player| player.id == id).for_each(Player::erase_name);
        }
        self.seat_of(id).into_iter().for_each(|seat| self.stand(seat));
    }

    pub(crate) fn seat_bot(&mut self, seat: Seat, level: BotLevel) -> Result<(), Refusal> {
        let score = match &self.chairs[seat] {
            Some(chair) if chair.sitter.player.is_some() => return Err(Refusal::SeatTaken),
            chair => chair.as_ref().map_or(0, |chair| chair.score),
        };
        self.chairs[seat] = Some(Chair::new(Sitter { player: None, bot: Some(level) }, score));
        self.deal_again = false;
        Ok(())
    }

    fn vacate(&mut self, seat: Seat) {
        self.deal_again = false;
        let Some(Chair { sitter, score, .. }) = self.chairs[seat].take() else { return };
        self.kept_scores.extend(sitter.player.map(|player| (player.id, score)));
        if self.kept_scores.len() > SCORES_KEPT {
            self.kept_scores.remove(0);
        }
    }

    fn settle_owner(&mut self) {
        if !self.staying().any(|player| Some(&player.id) == self.owner.as_ref()) {
            let heir = self.staying().next().map(|player| player.id.clone());
            self.owner = heir;
        }
    }

    /// Pays out a game that has just ended, and gets the seats ready for the next.
    pub(crate) fn settle(&mut self) {
        let sitters = self.chairs.values().flatten().map(|chair| chair.sitter.clone()).collect();
        let (Some(round), Some(sitters)) = (&mut self.round, BySeat::from_vec(sitters)) else {
            return;
        };
        let Some(shares) = crate::finished::shares(round, &sitters) else { return };
        round.shares = Some(shares.clone());
        let all_passed = round.game.board().landlord().is_none();
        // The same cards again might be passed for ever.
        self.deal_again = all_passed && round.origin.is_none();
        self.hands += u32::from(!all_passed);
        for (seat, share) in shares.iter() {
            let Some(chair) = &mut self.chairs[seat] else { continue };
            chair.score += share.score;
            chair.autoplay &= all_passed;
            if let Some(player) = chair.player_mut() {
                player.rate(share.rating_change);
                chair.ready = false;
            }
            if chair.leaving {
                self.vacate(seat);
            }
        }
    }
}
