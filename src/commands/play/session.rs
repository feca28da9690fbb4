//! Hand after hand at one table, with a running score.

use anyhow::{Context, Result};
use dizhu_ai::{Bot, Level};
use dizhu_rules::{Action, Deal, Game, Localize, Phase, Rules, Seat, View};

use super::help::help;
use crate::columns::table;
use crate::line_mode::{Console, Reply, Request, Turn, numbered, position, says_no};
use crate::narrate::{Narrator, turns_after};
use crate::record_file::{self, RecordFile};
use crate::series::fresh_seed;

/// What the command line asked for.
pub(super) struct Setup {
    pub rules: Rules,
    /// The bot that plays after the person, and the one before.
    pub levels: [Level; 2],
    pub hands: Option<u64>,
    pub counter: bool,
    pub seed: Option<u64>,
    pub first_deal: Option<Deal>,
    pub file: Option<RecordFile>,
}

/// Players are numbered in the order of play: the person is 0, and the bots are 1 and 2.
pub(super) struct Session {
    setup: Setup,
    console: Console,
    bots: [Bot; 2],
    adviser: Bot,
    /// The person's seat. It moves on with each deal, since some rules favour seat 0.
    seat: Seat,
    deals: u64,
    hands_played: u64,
    scores: [i64; 3],
    last_record: Option<String>,
}

impl Session {
    pub(super) fn new(setup: Setup, console: Console) -> Result<Self> {
        let seed = setup.seed.map_or_else(fresh_seed, Ok)?;
        Ok(Self {
            bots: [Bot::new(setup.levels[0], seed), Bot::new(setup.levels[1], !seed)],
            adviser: Bot::new(Level::default(), seed),
            setup,
            console,
            seat: Seat::FIRST,
            deals: 0,
            hands_played: 0,
            scores: [0; 3],
            last_record: None,
        })
    }

    pub(super) fn run(mut self) -> Result<()> {
        let (rules, [right, left]) = (self.setup.rules, self.setup.levels);
        self.console.say_either(
            &format!(
                "Dou Dizhu, {rules} rules. Right ({right}) plays after you, and Left ({left}) before.\n\
                 B and R are the jokers. Type h for a hint, ? for help, or quit."
            ),
            &format!(
                "斗地主，规则 {rules}。电脑玩家的难度：下家 {right}，上家 {left}。\n\
                 小王输 B，大王输 R。h 提示，? 帮助，quit 退出。"
            ),
        )?;
        while let Some(game) = self.play_hand()? {
            self.settle(&game)?;
            let played = game.board().landlord().is_some();
            if Some(self.hands_played) == self.setup.hands || (played && !self.wants_more(&game)?) {
                break;
            }
            self.seat = self.seat.next();
        }
        self.console.say_either("Thanks for playing.", "再见！")
    }

    /// Deals and plays a game to its end, unless the person leaves.
    fn play_hand(&mut self) -> Result<Option<Game>> {
        let shuffled = match self.setup.seed {
            Some(seed) => Deal::from_series(seed, self.deals),
            None => Deal::random()?,
        };
        self.deals += 1;
        let deal = self.setup.first_deal.take().unwrap_or(shuffled.for_rules(&self.setup.rules));
        let mut game = Game::new(self.setup.rules, deal);
        let (narrator, number) = (self.narrator(), self.hands_played + 1);
        self.console.say_either(
            &format!("\n=== Hand {number} ==="),
            &format!("\n=== 第 {number} 局 ==="),
        )?;
        let mut news = narrator.landlord(game.board());
        loop {
            news.map_or(Ok(()), |news| self.console.say(&news))?;
            let Some(seat) = game.turn() else { return Ok(Some(game)) };
            let action = match self.player(seat) {
                0 => self.take_turn(game.view(seat))?,
                bot => Some(self.bots[bot - 1].decide(&game.view(seat))),
            };
            let Some(action) = action else { return Ok(None) };
            game.apply(action).context("the referee refused an action")?;
            news = narrator.last_event(game.board());
        }
    }

    /// Asks until the person gives a legal action, or leaves.
    fn take_turn(&mut self, view: View) -> Result<Option<Action>> {
        let language = self.console.language;
        let turn = Turn { board: view.board(), hand: Some(view.hand()), language };
        self.console
            .say(&format!("\n{}", position::situation(&view, &self.narrator(), language)))?;
        if self.setup.counter && view.board().phase() == Phase::Play {
            self.serve(Request::Counter, &view)?;
        }
        let mut on_enter = turn.must_pass().then_some(Action::Pass);
        let mut hints = Vec::new();
        loop {
            match self.console.ask(&turn.question())? {
                Reply::Quit => return Ok(None),
                Reply::Request(Request::Hint) => {
                    if hints.is_empty() {
                        hints = self.advice(&view);
                    }
                    on_enter = Some(hints[0]);
                    let hint = turn.describe(hints[0]);
                    hints.rotate_left(1);
                    self.console.say_either(
                        &format!("Hint: {hint}. Enter takes it."),
                        &format!("提示：{hint}。按回车采纳。"),
                    )?;
                }
                Reply::Request(request) => self.serve(request, &view)?,
                Reply::Text(text) if text.is_empty() => match on_enter {
                    Some(action) => return Ok(Some(action)),
                    None => self
                        .console
                        .say_either("Type h for a hint, or ? for help.", "h 提示，? 帮助。")?,
                },
                Reply::Text(text) => match turn.interpret(&text).as_deref() {
                    Ok(&[action]) => return Ok(Some(action)),
                    Ok(readings) => return self.choose(&turn, &view, readings),
                    Err(reason) => self.console.refuse(reason)?,
                },
            }
        }
    }

    /// At least one action, the best first.
    fn advice(&mut self, view: &View) -> Vec<Action> {
        let hints = self.adviser.hints(view);
        if hints.is_empty() { vec![self.adviser.decide(view)] } else { hints }
    }

    fn choose(&self, turn: &Turn, view: &View, readings: &[Action]) -> Result<Option<Action>> {
        self.console.say_either("These cards read in several ways:", "这手牌有几种出法：")?;
        for (number, reading) in (1..).zip(readings) {
            self.console.say(&format!("  {number}. {}", turn.describe(*reading)))?;
        }
        let last = readings.len();
        let question =
            turn.language.pick(format!("Which? 1 to {last}"), format!("选哪一种？1 到 {last}"));
        loop {
            match self.console.ask(&question)? {
                Reply::Quit => return Ok(None),
                Reply::Request(request) => self.serve(request, view)?,
                Reply::Text(text) => {
                    if let Some(reading) = numbered(readings, &text) {
                        return Ok(Some(reading));
                    }
                }
            }
        }
    }

    fn settle(&mut self, game: &Game) -> Result<()> {
        let (board, narrator, language) = (game.board(), self.narrator(), self.console.language);
        let Some(settlement) = board.settlement().filter(|end| end.winner.is_some()) else {
            return self
                .console
                .say_either("All passed. Dealing again.", "没有人叫地主，重新发牌。");
        };
        self.hands_played += 1;
        for (seat, score) in settlement.scores.iter() {
            self.scores[self.player(seat)] += score;
        }
        let record = game.record().with_players(narrator.names().clone());
        self.last_record = Some(record.to_text(language));
        let line = record_file::line(game, narrator.names());
        self.setup.file.as_mut().map_or(Ok(()), |file| file.write(&line))?;

        match settlement.scores[self.seat] > 0 {
            true => self.console.say_either("\nYou win!", "\n你赢了！")?,
            false => self.console.say_either("\nYou lose.", "\n你输了。")?,
        }
        for seat in Seat::all().filter(|seat| board.cards_left(*seat) > 0) {
            let (player, hand) =
                (narrator.player(board, seat), game.view(seat).hand().localize(language));
            self.console.say_either(
                &format!("{player} still had {hand}"),
                &format!("{player}还剩 {hand}"),
            )?;
        }
        self.console.say(&format!("\n{}\n\n{}", narrator.outcome(board), self.running_score()))
    }

    fn wants_more(&self, game: &Game) -> Result<bool> {
        let question = self
            .console
            .language
            .pick("Enter for another hand, or quit", "按回车再来一局，quit 退出");
        loop {
            match self.console.ask(question)? {
                Reply::Quit => return Ok(false),
                Reply::Request(request) => self.serve(request, &game.view(self.seat))?,
                Reply::Text(text) => return Ok(text != "q" && !says_no(&text)),
            }
        }
    }

    fn serve(&self, request: Request, view: &View) -> Result<()> {
        let language = self.console.language;
        let none_yet = language.pick("No hand has finished yet.", "还没有打完的牌局。");
        self.console.say(&match request {
            Request::Help => help(language).into(),
            Request::Hint => language.pick("There is no hint here.", "现在没有提示。").into(),
            Request::Counter => table(&position::counter_rows(view, language), 1),
            Request::Arrange => position::groups(view, language)?,
            Request::Score => self.running_score(),
            Request::Record => self.last_record.as_deref().unwrap_or(none_yet).into(),
        })
    }

    fn running_score(&self) -> String {
        let ([you, right, left], hands) = (self.scores, self.hands_played);
        let plural = if hands == 1 { "" } else { "s" };
        self.console.language.pick(
            format!("After {hands} hand{plural}: You {you:+}, Right {right:+}, Left {left:+}"),
            format!("{hands} 局累计：你 {you:+}，下家 {right:+}，上家 {left:+}"),
        )
    }

    fn player(&self, seat: Seat) -> usize {
        turns_after(self.seat, seat)
    }

    fn narrator(&self) -> Narrator {
        Narrator::around(self.seat, self.console.language)
    }
}
