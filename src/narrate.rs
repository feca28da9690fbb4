//! A game in words. Every function gives whole lines, with no line break at the end.

use dizhu_rules::{
    Action, Bid, Board, BySeat, Deal, Game, Language, Localize, Phase, Play, Seat, Side, Spring,
    Stakes, printable,
};

/// A play and its kind: `444333 65 (plane with solos)`.
pub(crate) fn play(play: Play, language: Language) -> String {
    play.localize(language) + &aside(&play.kind().localize(language), language)
}

/// Plays, one a line.
pub(crate) fn plays(plays: &[Play], language: Language) -> String {
    plays.iter().map(|each| play(*each, language)).collect::<Vec<_>>().join("\n")
}

/// The words for what `seat` does, or might do, as number `index` of the board's history.
pub(crate) fn action(
    board: &Board,
    index: usize,
    seat: Seat,
    action: Action,
    language: Language,
) -> String {
    let is_landlord = board.landlord() == Some(seat);
    let (english, chinese) = match action {
        Action::Play(made) => return play(made, language),
        Action::Bid(bid) => {
            let (auction, earlier) = (board.rules().auction, &board.history()[..index]);
            let called = earlier.iter().any(|event| event.action != Action::Bid(Bid::PASS));
            let is_number = auction.has_points() && bid != Bid::PASS;
            let verb = if is_number { language.pick("bid ", "") } else { "" };
            return verb.to_owned() + &auction.word_for(bid, called, language);
        }
        Action::Double(true) if is_landlord => ("redouble", "再加倍"),
        Action::Double(false) if is_landlord => ("no redouble", "不再加倍"),
        Action::Double(true) => ("double", "加倍"),
        Action::Double(false) => ("no double", "不加倍"),
        Action::Open(true) => ("open hand", "明牌"),
        Action::Open(false) => ("no open hand", "不明牌"),
        _ => ("pass", "不出"),
    };
    language.pick(english, chinese).into()
}

/// A chance from 0 to 1. Only a certainty reads as 0% or 100%.
pub(crate) fn percent(chance: f32) -> String {
    let is_certain = chance <= 0.0 || chance >= 1.0;
    format!("{:.0}%", 100.0 * if is_certain { chance } else { chance.clamp(0.01, 0.99) })
}

/// An expected score, with its sign.
pub(crate) fn points(points: f32) -> String {
    format!("{points:+.2}").replace("-0.00", "+0.00")
}

/// How many turns after `me` the seat plays.
pub(crate) fn turns_after(me: Seat, seat: Seat) -> usize {
    (seat.index() + 3 - me.index()) % 3
}

fn aside(text: &str, language: Language) -> String {
    language.pick(format!(" ({text})"), format!("（{text}）"))
}

/// Tells what happens at one table.
pub(crate) struct Narrator {
    language: Language,
    names: BySeat<String>,
}

impl Narrator {
    /// A narrator who calls the players by their seats.
    pub(crate) fn new(language: Language) -> Self {
        let name = |seat| language.pick(format!("Seat {seat}"), format!("{seat} 号位"));
        Self { language, names: BySeat::from_fn(name) }
    }

    /// A narrator who speaks to the player in seat `me`.
    pub(crate) fn around(me: Seat, language: Language) -> Self {
        let names = language.pick(["You", "Right", "Left"], ["你", "下家", "上家"]);
        Self { language, names: BySeat::from_fn(|seat| names[turns_after(me, seat)].into()) }
    }

    /// The same with these names, except for those that are empty.
    pub(crate) fn with_names(mut self, names: &BySeat<String>) -> Self {
        for (seat, name) in names.iter().filter(|(_, name)| !name.is_empty()) {
            self.names[seat] = printable(name);
        }
        self
    }

    pub(crate) fn names(&self) -> &BySeat<String> {
        &self.names
    }

    /// A player's name alone.
    pub(crate) fn name(&self, seat: Seat) -> &str {
        &self.names[seat]
    }

    /// A player's name, and role once there is a landlord.
    pub(crate) fn player(&self, board: &Board, seat: Seat) -> String {
        let role = board.role(seat).map(|role| aside(&role.localize(self.language), self.language));
        self.names[seat].clone() + &role.unwrap_or_default()
    }

    /// A whole game with every hand open, as far as it has gone.
    pub(crate) fn game(&self, game: &Game) -> String {
        let rules = *game.board().rules();
        let mut replay = Game::new(rules, *game.deal());
        let rules = self.labelled(self.language.pick("Rules", "规则"), &rules.to_string());
        let mut lines = vec![rules, self.deal(game.deal()), String::new()];
        lines.extend(self.landlord(replay.board()));
        for event in game.board().history() {
            replay.apply(event.action).expect("the same game accepted this action");
            lines.extend(self.last_event(replay.board()));
        }
        lines.extend([String::new(), self.outcome(game.board())]);
        lines.join("\n")
    }

    /// Every hand and the kitty.
    pub(crate) fn deal(&self, deal: &Deal) -> String {
        let hands = self.names.iter().map(|(seat, name)| (name.as_str(), deal.hand(seat)));
        let rows = hands.chain([(self.language.pick("Kitty", "底牌"), deal.kitty())]);
        let lines =
            rows.map(|(label, cards)| self.labelled(label, &cards.hand().localize(self.language)));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Who the landlord is and what the kitty was, once that is known.
    pub(crate) fn landlord(&self, board: &Board) -> Option<String> {
        let (name, kitty) = (&self.names[board.landlord()?], board.kitty().localize(self.language));
        if kitty.is_empty() {
            return Some(self.labelled(self.language.pick("Landlord", "地主"), name));
        }
        Some(self.language.pick(
            format!("Landlord: {name}, with the kitty {kitty}"),
            format!("地主：{name}，底牌 {kitty}"),
        ))
    }

    /// The action that the board has just taken, and the landlord if it ended the auction.
    /// It tells only what everybody at the table knows.
    pub(crate) fn last_event(&self, board: &Board) -> Option<String> {
        let (event, language) = (board.history().last()?, self.language);
        let words = action(board, board.history().len() - 1, event.seat, event.action, language);
        let more = match event.action {
            Action::Bid(_) => {
                let line = self.labelled(&self.names[event.seat], &words);
                let lines = [Some(line), self.landlord(board)];
                return Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
            }
            Action::Open(true) => board
                .open_hand()
                .map_or(String::new(), |hand| format!(" {}", hand.localize(language))),
            Action::Play(_) => {
                let left = board.cards_left(event.seat);
                language.pick(format!(", {left} left"), format!("剩 {left} 张"))
            }
            _ => String::new(),
        };
        Some(self.labelled(&self.player(board, event.seat), &(words + &more)))
    }

    /// Who won, how the stake came about and the scores; or, before the end, whose turn it is.
    pub(crate) fn outcome(&self, board: &Board) -> String {
        let language = self.language;
        if let Some(seat) = board.turn() {
            let player = self.player(board, seat);
            let (english, chinese) = match board.phase() {
                Phase::Auction => ("bid", "叫地主"),
                Phase::Doubling => ("say whether to double", "决定是否加倍"),
                Phase::Opening => ("say whether to open the hand", "决定是否明牌"),
                _ => ("play", "出牌"),
            };
            return language.pick(
                format!("The game is not over: {player} to {english}"),
                format!("这一局还没结束：轮到 {player}{chinese}"),
            );
        }
        let Some((settlement, winner)) =
            board.settlement().and_then(|end| Some((end, end.winner?)))
        else {
            return language.pick("All passed: nobody scores", "没有人叫地主，本局不计分").into();
        };
        let mut lines = vec![match winner {
            Side::Landlord => language.pick("The landlord wins", "地主获胜").to_owned(),
            Side::Farmers => language.pick("The farmers win", "农民获胜").to_owned(),
        }];
        let stakes = &settlement.stakes;
        lines.push(self.labelled(language.pick("Stake", "分数"), &self.stake(stakes)));
        for (seat, score) in settlement.scores.iter() {
            let note = match (stakes.doubled[seat], stakes.redoubled) {
                (false, _) => String::new(),
                (true, false) => aside(language.pick("doubled", "加倍"), language),
                (true, true) => {
                    aside(language.pick("doubled and redoubled", "加倍、再加倍"), language)
                }
            };
            lines.push(self.labelled(&self.player(board, seat), &format!("{score:+}{note}")));
        }
        lines.join("\n")
    }

    /// The sum behind the stake that all share: `3 (bid) × 2 (1 bomb) × 2 (spring) = 12`.
    fn stake(&self, stakes: &Stakes) -> String {
        let language = self.language;
        let counted = |count: u8, english: &str, chinese: &str| {
            let plural = if count == 1 { "" } else { "s" };
            (
                count,
                language.pick(format!("{count} {english}{plural}"), format!("{count} {chinese}")),
            )
        };
        let once = |happened: bool, english: &str, chinese: &str| {
            (u8::from(happened), language.pick(english, chinese).to_owned())
        };
        let causes = [
            counted(stakes.robs, "rob", "次抢地主"),
            once(stakes.open_hand, "open hand", "明牌"),
            counted(stakes.bombs, "bomb", "个炸弹"),
            once(stakes.spring == Some(Spring::Landlord), "spring", "春天"),
            once(stakes.spring == Some(Spring::Farmers), "anti-spring", "反春"),
        ];
        let mut sum = stakes.bid.to_string() + &aside(language.pick("bid", "底分"), language);
        for (doublings, cause) in causes.iter().filter(|(doublings, _)| *doublings > 0) {
            sum += &format!(" × {}{}", 1u64 << doublings, aside(cause, language));
        }
        let reached = |cap: &u32| Seat::all().any(|seat| stakes.multiplier_for(seat) == *cap);
        if let Some(cap) = stakes.cap.map(u32::from).filter(reached) {
            sum += &language.pick(format!(", capped at × {cap}"), format!("，封顶 {cap} 倍"));
        }
        format!("{sum} = {}", u64::from(stakes.bid.value()) * u64::from(stakes.multiplier()))
    }

    /// `label: text`.
    pub(crate) fn labelled(&self, label: &str, text: &str) -> String {
        [label, text].join(self.language.pick(": ", "："))
    }
}
