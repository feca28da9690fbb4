//! What follows from the app's state: whose turn it is, what everybody is called, what to tell the player.

use dizhu_rules::Localize;
use dizhu_rules::variant::{Seat, Variant};
use dizhu_table::Millis;

use super::{App, Venue};
use crate::text::{capitalized, clean};
use crate::wire::{Action, Card, CardSet, Chair, Game, Phase, Play, Sitter, Turn, name_of};
use crate::words;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    Quiet,
    Prompt,
    Good,
    Bad,
}

impl App {
    pub(crate) fn game(&self) -> Option<&Game> {
        self.state.game.as_ref()
    }

    pub(crate) fn variant(&self) -> Variant {
        self.state.room.settings.variant
    }

    /// The seats in the order of play, from the near one.
    pub(crate) fn seats_from_near(&self) -> Vec<Seat> {
        let mut seats: Vec<_> = self.variant().seats().collect();
        seats.sort_by_key(|seat| self.variant().turns_between(self.near_seat(), *seat));
        seats
    }

    pub(crate) fn game_name(&self) -> &str {
        let room = &self.state.room;
        words::game(room.mode.as_deref(), room.preset.as_deref(), &self.options, self.language)
    }

    fn is_wild(&self, card: Card) -> bool {
        self.game().is_some_and(|game| game.wilds.contains(&card.rank()))
    }

    /// `None` between hands.
    pub(crate) fn turn(&self) -> Option<Turn> {
        self.game()?.turn
    }

    /// The turn's number, if it is this player's.
    pub(crate) fn own_turn(&self) -> Option<u64> {
        self.turn().filter(|turn| Some(turn.seat) == self.state.me.seat).map(|turn| turn.number)
    }

    pub(crate) fn time_left(&self) -> Option<Millis> {
        Some(self.turn()?.clock?.left_ms.saturating_sub(self.now - self.state_at))
    }

    pub(crate) fn is_online(&self) -> bool {
        matches!(self.venue, Venue::Online { .. })
    }

    /// The seat at the bottom of the screen.
    pub(crate) fn near_seat(&self) -> Seat {
        self.state.me.seat.unwrap_or_default()
    }

    /// Where this player sat in the game on show. The first release's server does not say.
    pub(crate) fn played_seat(&self) -> Option<Seat> {
        let own = self.own_chair().and_then(|chair| chair.sitter.player.as_ref());
        let shares = &self.game()?.result.as_ref()?.seats;
        let is_own = |seat: &Seat| {
            shares[*seat].sitter.player.as_ref().zip(own).is_some_and(|(it, own)| it.id == own.id)
        };
        self.state.me.played.or_else(|| self.variant().seats().find(is_own))
    }

    pub(crate) fn own_chair(&self) -> Option<&Chair> {
        self.state.room.seats[self.state.me.seat?].as_ref()
    }

    /// Why a bot is playing for this player, if one is.
    pub(crate) fn autoplay(&self) -> Option<&str> {
        self.own_chair()?.autoplay.as_deref()
    }

    pub(crate) fn has_free_seat(&self) -> bool {
        self.state.room.seats.values().any(Option::is_none)
    }

    pub(super) fn is_last_hand_over(&self) -> bool {
        matches!(self.venue, Venue::Offline { hands: Some(hands) } if self.state.room.hands >= hands)
    }

    pub(super) fn can_pick(&self) -> bool {
        self.game().is_some_and(|game| game.phase == Phase::Play) && !self.state.me.cards.is_empty()
    }

    pub(super) fn must_pass(&self) -> bool {
        self.state.me.actions == [Action::Pass]
    }

    pub(super) fn hint(&self) -> Option<&Action> {
        self.hints.as_ref().and_then(|hints| hints.actions.get(hints.shown))
    }

    /// The cards that stand out of the hand.
    pub(crate) fn picked(&self) -> CardSet {
        self.selection.cards(self.state.me.cards.set())
    }

    /// The hand from left to right, in groups that a gap divides.
    pub(crate) fn hand(&self) -> Vec<Vec<Card>> {
        let held = &self.state.me.cards;
        let (mut rest, mut groups) = (held.set(), Vec::new());
        for group in self.groups.iter().filter(|_| self.preferences.by_combination) {
            groups.push(group.iter().copied().filter(|card| rest.contains(*card)).collect());
            rest = rest - group.set();
        }
        let ungrouped = held.iter().copied().filter(|card| rest.contains(*card));
        let (wild, natural) = ungrouped.partition(|card| self.is_wild(*card));
        groups.extend([wild, natural]);
        groups.retain(|group: &Vec<Card>| !group.is_empty());
        groups
    }

    /// Who has the seat, or had it in the hand on show.
    pub(crate) fn sitter(&self, seat: Seat) -> Option<&Sitter> {
        match self.game().and_then(|game| game.result.as_ref()).filter(|_| !self.in_room) {
            Some(result) => Some(&result.seats[seat].sitter),
            None => self.state.room.seats[seat].as_ref().map(|chair| &chair.sitter),
        }
    }

    pub(crate) fn name(&self, sitter: Option<&Sitter>, seat: Seat) -> String {
        match sitter.map(|sitter| &sitter.player) {
            None => self.language.pick("Free seat", "空位").into(),
            Some(Some(player)) => player.name.clone(),
            Some(None) if self.is_online() => words::bot(seat, self.language).into(),
            Some(None) => {
                words::neighbour(self.variant(), seat, self.near_seat(), self.language).into()
            }
        }
    }

    /// The name, with a bot's level.
    pub(crate) fn title(&self, sitter: Option<&Sitter>, seat: Seat) -> String {
        match sitter.and_then(|sitter| sitter.bot.as_deref()) {
            Some(level) => {
                format!("{} · {}", self.name(sitter, seat), name_of(&self.options.levels, level))
            }
            None => self.name(sitter, seat),
        }
    }

    pub(crate) fn kind(&self, play: &Play) -> String {
        match play.grade.filter(|_| play.cards.len() == 4) {
            Some(grade) => capitalized(&grade.localize(self.language)),
            None => capitalized(name_of(&self.options.kinds, &play.kind)),
        }
    }

    /// The ways in which the picked cards may be played now, the preferred first.
    pub(super) fn readings(&self) -> Vec<Play> {
        let picked = self.picked();
        if self.game().is_some_and(|game| !game.wilds.is_empty()) {
            return self.wild_readings();
        }
        let listed = self.state.me.actions.iter().filter_map(Action::play);
        let mut readings: Vec<_> =
            listed.filter(|play| play.cards.hand() == picked.hand()).cloned().collect();
        readings.sort_by_key(|play| std::cmp::Reverse((play.length, play.rank)));
        readings.iter_mut().for_each(|play| play.cards.0 = picked.iter().collect());
        readings
    }

    /// With wild ranks only some plays are listed, so the table's word on the cards decides. Of each
    /// kind, only the highest reading is worth offering.
    fn wild_readings(&self) -> Vec<Play> {
        let checked = self.checked.iter().filter(|checked| checked.cards.set() == self.picked());
        let mut readings: Vec<Play> = Vec::new();
        for play in checked.flat_map(|checked| &checked.plays).filter_map(Action::play) {
            if readings.iter().all(|kept| kept.kind != play.kind) {
                readings.push(play.clone());
            }
        }
        readings
    }

    /// What the picked cards are or why they cannot be played, once that is known.
    pub(super) fn verdict(&self) -> Option<Result<String, String>> {
        if let Some(error) =
            self.selection.fault(self.variant(), self.state.me.cards.set(), self.language)
        {
            return Some(Err(error));
        }
        let checked = self.checked.as_ref().filter(|checked| checked.cards.set() == self.picked());
        let readings = self.readings();
        match readings.first().or_else(|| checked?.plays.first()?.play()) {
            Some(play) => Some(Ok(self.kind(play))),
            None => checked?.message.clone().map(Err),
        }
    }

    /// The line above the buttons.
    pub(crate) fn status(&self) -> (String, Tone) {
        let language = self.language;
        if !self.is_connected {
            return (
                language.pick("Connection lost. Reconnecting…", "网络断开，正在重连…").into(),
                Tone::Bad,
            );
        }
        if let Some((notice, _)) = &self.notice {
            return (notice.clone(), Tone::Bad);
        }
        if self.selection.typed().is_empty() && self.picked().is_empty() {
            return self.prompt();
        }
        let (verdict, tone) = match self.verdict() {
            Some(Ok(kind)) => (kind, Tone::Good),
            Some(Err(reason)) => (capitalized(&reason), Tone::Quiet),
            None => (String::new(), Tone::Quiet),
        };
        let source = match self.hints.as_ref().filter(|_| self.selection.is_suggested()) {
            Some(hints) => {
                format!(
                    "{} {}/{}",
                    language.pick("Hint", "提示"),
                    hints.shown + 1,
                    hints.actions.len()
                )
            }
            None if self.selection.typed().is_empty() => return (verdict, tone),
            None => format!("> {}", self.selection.typed()),
        };
        (format!("{source}  {verdict}"), tone)
    }

    fn prompt(&self) -> (String, Tone) {
        let say =
            |english: &str, chinese, tone| (self.language.pick(english, chinese).into(), tone);
        let (Some(game), Some(turn)) = (self.game(), self.turn()) else {
            let is_ready = self.own_chair().is_some_and(|chair| chair.ready);
            return match is_ready && self.is_online() && !self.in_room {
                true => say("Waiting for the others…", "等其他人…", Tone::Quiet),
                false => (String::new(), Tone::Quiet),
            };
        };
        match (self.autoplay(), self.hint()) {
            (Some("timeout"), _) => {
                return say(
                    "Time ran out, so a bot is playing for you",
                    "出牌超时，已自动托管",
                    Tone::Bad,
                );
            }
            (Some(_), _) => {
                return say("A bot is playing for you", "托管中，电脑替你出牌", Tone::Quiet);
            }
            (None, Some(hint)) if hint.play().is_none() => {
                let advice = words::action(hint, turn.seat, game, usize::MAX, self.language);
                return (
                    self.language.pick(format!("Hint: {advice}"), format!("建议：{advice}")),
                    Tone::Good,
                );
            }
            _ if self.own_turn().is_none() => return (String::new(), Tone::Quiet),
            _ => {}
        }
        match (game.phase, game.to_beat.as_ref().and_then(|over| over.action.play())) {
            (Phase::Auction, _) if self.state.me.actions.iter().all(Action::is_yes) => say(
                "With both jokers or four twos, you must bid",
                "有双王或四个 2，必须叫",
                Tone::Prompt,
            ),
            (Phase::Auction, _) if self.variant() == Variant::TwoPlayer && game.stakes.bid > 0 => {
                say(
                    "Rob? It adds one to the stake and the handicap",
                    "抢一次，底分加 1，多让 1 张",
                    Tone::Prompt,
                )
            }
            (Phase::Doubling, _)
                if matches!(self.state.me.actions[..], [Action::Factor { .. }, ..]) =>
            {
                say(
                    "Choose in secret. All are shown together",
                    "暗选倍数，都选好后一起亮出",
                    Tone::Prompt,
                )
            }
            (Phase::Auction, _) if game.auction == "rob" && game.stakes.bid > 0 => say(
                "Rob the landlord, for twice the stake?",
                "抢地主吗？抢一次，全场翻倍",
                Tone::Prompt,
            ),
            (Phase::Doubling, _) if game.landlord == Some(turn.seat) => say(
                "Double again, against whoever doubled?",
                "再加倍，只对加了倍的农民翻倍",
                Tone::Prompt,
            ),
            (Phase::Auction, _) => say("Will you be the landlord?", "要当地主吗？", Tone::Prompt),
            (Phase::Doubling, _) => {
                say("Double what you win or lose?", "加倍后，你的输赢翻倍", Tone::Prompt)
            }
            (Phase::Opening, _) => {
                say("Show your hand, for twice the stake?", "亮出手牌，全场输赢翻倍", Tone::Prompt)
            }
            (Phase::Play, Some(_)) if self.must_pass() => {
                say("Nothing in your hand beats it", "没有牌能管上", Tone::Prompt)
            }
            (Phase::Play, Some(over)) => {
                let over = words::play(over, self.language);
                (
                    self.language
                        .pick(format!("Your turn: beat {over}"), format!("轮到你了，要管 {over}")),
                    Tone::Prompt,
                )
            }
            (Phase::Play, None) => say(
                "Your lead: type or click your cards",
                "轮到你先出：输入或点选要出的牌",
                Tone::Prompt,
            ),
            _ => say("Your turn", "轮到你了", Tone::Prompt),
        }
    }

    /// What stays in the terminal when the screen has gone.
    pub(crate) fn parting_words(&self) -> String {
        let (language, hands) = (self.language, self.state.room.hands);
        let score = |seat: Seat| {
            let chair = self.state.room.seats[seat].as_ref()?;
            Some(format!("{} {}", self.name(Some(&chair.sitter), seat), words::score(chair.score)))
        };
        let scores: Vec<_> = self.seats_from_near().into_iter().filter_map(score).collect();
        let (scores, plural) =
            (scores.join(language.pick(", ", "，")), if hands == 1 { "" } else { "s" });
        let mut lines = Vec::new();
        if hands > 0 {
            lines.push(language.pick(
                format!("After {hands} hand{plural}: {scores}"),
                format!("{hands} 局累计：{scores}"),
            ));
        }
        lines.push(match &self.venue {
            Venue::Online { way_back, .. } if self.own_chair().is_some() && !self.has_left => {
                language
                    .pick("Your seat is kept: dizhu join ", "座位还给你留着：dizhu join ")
                    .to_owned()
                    + way_back
            }
            _ => language.pick("Thanks for playing.", "再见！").into(),
        });
        lines.iter().map(|line| clean(line)).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn role(&self, seat: Seat) -> Option<String> {
        let is_landlord = self.game()?.landlord? == seat;
        let (english, chinese) =
            if is_landlord { ("Landlord", "地主") } else { ("Farmer", "农民") };
        Some(self.language.pick(english, chinese).into())
    }
}
