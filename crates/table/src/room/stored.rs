//! All that a table stores: who sits where, the scores and the hand in play.

use dizhu_rules::variant::{BySeat, Game, Record, Seat, Setup, Variant};
use serde::{Deserialize, Serialize};

use crate::room::levels::BotLevel;
use crate::room::mode::Mode;
use crate::room::order::Order;
use crate::room::practice::{Origin, Practice};
use crate::room::round::Round;
use crate::room::series::Series;
use crate::room::settings::{Changes, Settings};
use crate::{Player, Refusal};

/// The version of a stored classic room, and of any other.
pub(crate) const CLASSIC_FORMAT: u32 = 1;
pub(crate) const VARIANT_FORMAT: u32 = 2;
/// How many people and bots who gave up a seat have their score kept for their return.
const SCORES_KEPT: usize = 16;
/// A bot's score is kept under this and its seat, as no player's id is.
const BOT_ID: &str = "bot:";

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
    #[serde(skip)]
    pub(crate) has_variants: bool,
}

impl NewRoom {
    /// The same request, for a table whose host may choose any variant, dealing and house options.
    #[must_use]
    pub fn with_variants(self) -> Self {
        Self { has_variants: true, ..self }
    }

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Occupant"))]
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

    fn erase(&mut self, id: &str) {
        if let Some(player) = self.player.as_mut().filter(|player| player.id == id) {
            player.erase_name();
        }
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
    /// The id of the person who hosts whenever they are there, with a seat or without.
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
    #[serde(default, skip_serializing_if = "Order::is_empty")]
    pub order: Order,
    #[serde(default, skip_serializing_if = "Series::is_empty")]
    pub series: Series,
}

impl Room {
    pub(crate) fn new(code: String, host: Player, request: NewRoom) -> Result<Self, Refusal> {
        let practise = |origin| Practice::new(origin, &request.source.ok_or(Refusal::NotFound)?);
        let practice = request.origin.map(practise).transpose()?;
        let mut settings = Settings::default().with(&request.settings)?;
        settings.setup = practice.as_ref().map_or(settings.setup, |it| *it.start.board().setup());
        if !request.has_variants && settings.setup.classic().is_none() {
            return Err(Refusal::Unsupported);
        }
        let mut room = Self {
            format: format_of(&settings.setup),
            code,
            owner: None,
            settings,
            chairs: BySeat::new(settings.setup.variant()),
            kept_scores: Vec::new(),
            hands: 0,
            turn: 0,
            round: None,
            deal_again: false,
            practice,
            order: Order::default(),
            series: Series::default(),
        };
        room.sit(&host, request.seat)?;
        room.chair_of(&host.id)?.ready = request.ready;
        for level in request.bots {
            room.seat_bot(room.free_seat()?, level)?;
        }
        Ok(room)
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.settings.setup.variant().seats()
    }

    pub(crate) fn check_seat(&self, seat: Seat) -> Result<(), Refusal> {
        let last = self.seats().count() - 1;
        let absent = || Refusal::BadMessage(format!("a seat here is 0 to {last}, not {seat}"));
        (seat.index() <= last).then_some(()).ok_or_else(absent)
    }

    /// Whether the format, the chairs and the hand all belong to the game in the settings.
    pub(crate) fn is_consistent(&self) -> bool {
        let setup = &self.settings.setup;
        let games = self.round.iter().map(|it| &it.game);
        let mut games = games.chain(self.practice.iter().map(|it| &it.start));
        self.format == format_of(setup)
            && self.chairs.values().len() == self.seats().count()
            && games.all(|game| is_alike(game.board().setup(), setup))
    }

    /// Takes new settings between hands. Another mode starts the scores afresh.
    pub(crate) fn adopt(&mut self, settings: Settings) -> Result<(), Refusal> {
        let (before, setup) = (self.settings.setup, settings.setup);
        self.fit_chairs(setup.variant())?;
        self.settings = settings;
        self.format = format_of(&setup);
        // A client that can play the new game may be unable to read the last.
        self.round.take_if(|round| !is_alike(round.game.board().setup(), &setup));
        if Mode::of(&before) != Mode::of(&setup) {
            self.series = Series::default();
            self.reset_scores();
        }
        Ok(())
    }

    /// With fewer seats the empty ones go first, and then the bots'.
    fn fit_chairs(&mut self, variant: Variant) -> Result<(), Refusal> {
        let mut chairs: Vec<_> = self.chairs.values().cloned().collect();
        while chairs.len() > variant.seats().len() {
            let bot = || chairs.iter().rposition(|it| it.iter().any(|it| it.sitter.bot.is_some()));
            let spare = chairs.iter().rposition(Option::is_none).or_else(bot);
            chairs.remove(spare.ok_or(Refusal::TooManyPlayers(variant))?);
        }
        let mut chairs = chairs.into_iter();
        self.chairs = BySeat::from_fn(variant, |_| chairs.next().flatten());
        Ok(())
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

    /// Whether a hand between those who sit here would change ratings.
    pub(crate) fn is_rated(&self) -> bool {
        let mut chairs = self.chairs.values().flatten();
        self.practice.is_none() && chairs.all(|chair| chair.sitter.rating().is_some())
    }

    pub(crate) fn is_owner(&self, id: &str) -> bool {
        self.owner.as_deref() == Some(id)
    }

    pub(crate) fn person(&self, seat: Seat) -> Option<&Player> {
        self.chairs[seat].as_ref()?.sitter.player()
    }

    pub(crate) fn seat_of(&self, id: &str) -> Option<Seat> {
        self.people().find(|(_, player, _)| player.id == id).map(|(seat, ..)| seat)
    }

    pub(crate) fn chair_of(&mut self, id: &str) -> Result<&mut Chair, Refusal> {
        self.seat_of(id).and_then(|seat| self.chairs[seat].as_mut()).ok_or(Refusal::NotSeated)
    }

    fn free_seat(&self) -> Result<Seat, Refusal> {
        self.seats().find(|seat| self.chairs[*seat].is_none()).ok_or(Refusal::RoomFull)
    }

    /// Takes `wanted` or any free seat. Asking for the seat that one has takes back a [`stand`](Self::stand).
    pub(crate) fn sit(&mut self, player: &Player, wanted: Option<Seat>) -> Result<(), Refusal> {
        self.order.may_sit(&player.id)?;
        let own = self.seat_of(&player.id);
        let seat = wanted.or(own).map_or_else(|| self.free_seat(), Ok)?;
        self.check_seat(seat)?;
        if own == Some(seat) {
            self.chair_of(&player.id)?.leaving = false;
        } else if self.chairs[seat].is_some() {
            return Err(Refusal::SeatTaken);
        } else {
            if let Some(own) = own {
                self.vacate(own);
            }
            let kept = self.kept_scores.iter().position(|(id, _)| *id == player.id);
            let score = kept.map_or(0, |index| self.kept_scores.remove(index).1);
            let sitter = Sitter { player: Some(player.clone()), bot: None };
            self.chairs[seat] = Some(Chair::new(sitter, score));
        }
        self.owner.get_or_insert_with(|| player.id.clone());
        Ok(())
    }

    /// Frees the seat, or in a hand marks it to be freed.
    pub(crate) fn stand(&mut self, seat: Seat) {
        let in_hand = self.live().is_some();
        match &mut self.chairs[seat] {
            Some(chair) if in_hand => chair.leaving = true,
            _ => self.vacate(seat),
        }
    }

    /// Gives up a seat, and the room too if it was this person's.
    pub(crate) fn leave(&mut self, id: &str) {
        if let Some(seat) = self.seat_of(id) {
            self.stand(seat);
        }
        if self.is_owner(id) {
            let heir = self.staying().next().map(|player| player.id.clone());
            self.owner = heir;
        }
    }

    /// Whether this person's name is kept anywhere but on a chair.
    pub(crate) fn remembers(&self, id: &str) -> bool {
        let shares = self.round.iter().flat_map(|round| &round.shares).flat_map(|it| it.values());
        let placed = self.series.podium.iter().flatten().map(|placing| &placing.sitter);
        let mut players = shares.map(|it| &it.sitter).chain(placed).filter_map(Sitter::player);
        self.is_owner(id) || self.order.is_banned(id) || players.any(|player| player.id == id)
    }

    pub(crate) fn erase(&mut self, id: &str) {
        for seat in self.seats() {
            if let Some(chair) = &mut self.chairs[seat] {
                chair.sitter.erase(id);
            }
            if let Some(shares) = self.round.as_mut().and_then(|round| round.shares.as_mut()) {
                shares[seat].sitter.erase(id);
            }
        }
        for placing in self.series.podium.iter_mut().flatten() {
            placing.sitter.erase(id);
        }
        self.order.pardon(id);
        self.leave(id);
    }

    pub(crate) fn seat_bot(&mut self, seat: Seat, level: BotLevel) -> Result<(), Refusal> {
        self.check_seat(seat)?;
        if self.person(seat).is_some() {
            return Err(Refusal::SeatTaken);
        }
        self.vacate(seat);
        // A bot takes over from the last that sat here, or else from any that was removed.
        let own = self.kept_scores.iter().rposition(|(id, _)| *id == bot_id(seat));
        let kept = own.or(self.kept_scores.iter().rposition(|(id, _)| id.starts_with(BOT_ID)));
        let score = kept.map_or(0, |index| self.kept_scores.remove(index).1);
        self.chairs[seat] = Some(Chair::new(Sitter { player: None, bot: Some(level) }, score));
        Ok(())
    }

    fn vacate(&mut self, seat: Seat) {
        self.deal_again = false;
        let Some(Chair { sitter, score, .. }) = self.chairs[seat].take() else { return };
        self.kept_scores.push((sitter.player.map_or_else(|| bot_id(seat), |it| it.id), score));
        if self.kept_scores.len() > SCORES_KEPT {
            self.kept_scores.remove(0);
        }
    }

    pub(crate) fn reset_scores(&mut self) {
        self.kept_scores.clear();
        for seat in self.seats() {
            if let Some(chair) = &mut self.chairs[seat] {
                chair.score = 0;
            }
        }
    }

    /// Pays out a game that has just ended, and gets the seats ready for the next.
    pub(crate) fn settle(&mut self) {
        let sitters = self.chairs.values().flatten().map(|chair| chair.sitter.clone()).collect();
        let sitters = BySeat::from_vec(self.settings.setup.variant(), sitters);
        let (Some(round), Some(sitters)) = (&mut self.round, sitters) else { return };
        let Some(shares) = crate::room::finished::shares(round, &sitters) else { return };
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
        }
        if !all_passed {
            self.count_in_series();
        }
        for seat in self.seats() {
            if self.chairs[seat].as_ref().is_some_and(|chair| chair.leaving) {
                self.vacate(seat);
            }
        }
    }
}

fn format_of(setup: &Setup) -> u32 {
    if setup.classic().is_some() { CLASSIC_FORMAT } else { VARIANT_FORMAT }
}

/// Whether a room that plays one can show a hand of the other.
fn is_alike(one: &Setup, other: &Setup) -> bool {
    Mode::of(one) == Mode::of(other) && format_of(one) == format_of(other)
}

fn bot_id(seat: Seat) -> String {
    format!("{BOT_ID}{}", seat.index())
}
