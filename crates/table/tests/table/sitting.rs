//! Drives a table as the server does.

use dizhu_rules::{BySeat, Deal, Hand, Language, Seat};
use dizhu_table::{
    Answer, Events, Finished, Input, Millis, Player, Refusal, Shuffle, Table, Wanted,
};
use serde_json::{Value, json};

pub(crate) const PEOPLE: [&str; 3] = ["ann", "bob", "cat"];
pub(crate) const PAUSE: Millis = 1000;

pub(crate) struct Sitting {
    pub table: Table,
    pub now: Millis,
    pub stored: String,
    pub finished: Vec<Finished>,
    /// Every event so far, with its time.
    pub events: Vec<(Millis, Value)>,
    /// How often everybody was sent a state.
    pub announcements: usize,
    pub next_deal: Option<Deal>,
    pub seed: u64,
    pub closed: bool,
    /// Each player whose sockets were to be closed, with the code of the reason.
    pub ousted: Vec<(String, &'static str)>,
}

pub(crate) fn player(id: &str) -> Player {
    Player::new(id.into(), id).unwrap()
}

/// Seat 0 bids first. The last seat gets the rest of the deck.
pub(crate) fn deal(first: &str, second: &str, kitty: &str) -> Deal {
    let [first, second, kitty] = [first, second, kitty].map(|it| it.parse::<Hand>().unwrap());
    let hands = BySeat::from_vec(vec![first, second, Hand::DECK - first - second - kitty]);
    Deal::from_ranks(hands.unwrap(), kitty, Seat::FIRST).unwrap()
}

impl Sitting {
    /// Ann makes the room, and comes in.
    pub(crate) fn new(request: Value) -> Self {
        let request = serde_json::from_value(request).unwrap();
        let table = Table::new("CODE".into(), player("ann"), request, PAUSE, 0).unwrap();
        let (stored, finished, events) = (table.save(), Vec::new(), Vec::new());
        let mut sitting = Self {
            table,
            now: 0,
            stored,
            finished,
            events,
            announcements: 0,
            next_deal: None,
            seed: 1,
            closed: false,
            ousted: Vec::new(),
        };
        sitting.arrive("ann", false);
        sitting
    }

    pub(crate) fn of_three(settings: Value) -> Self {
        let mut sitting = Self::new(json!({ "settings": settings }));
        sitting.arrive("bob", true);
        sitting.arrive("cat", true);
        sitting
    }

    /// Three people who have been dealt in, with Ann to bid.
    pub(crate) fn playing(settings: Value) -> Self {
        Self::dealt(settings, Deal::from_seed(3).with_first_bidder(Seat::FIRST))
    }

    pub(crate) fn dealt(settings: Value, deal: Deal) -> Self {
        let mut sitting = Self::of_three(settings);
        sitting.next_deal = Some(deal);
        sitting.all_ready();
        sitting
    }

    pub(crate) fn all_ready(&mut self) {
        PEOPLE.iter().for_each(|id| self.say(id, json!({"type": "ready", "ready": true})));
    }

    pub(crate) fn input(&mut self, input: Input) -> Result<Answer, Refusal> {
        let step = self.table.step(input, self.now)?;
        self.table = step.table;
        if step.must_store {
            self.stored = self.table.save();
        }
        if let Some(news) = step.news {
            self.announcements += 1;
            let events = self.state_with("nobody", &news)["events"].take();
            self.events.extend(events.as_array().unwrap().iter().map(|it| (self.now, it.clone())));
        }
        self.finished.extend(step.finished);
        if let Some((id, reason)) = step.ousted {
            self.depart(&id);
            self.ousted.push((id, reason.code()));
        }
        Ok(step.answer)
    }

    /// Gives the table all that it wants for this long.
    pub(crate) fn wait(&mut self, time: Millis) {
        let end = self.now + time;
        loop {
            let input = match self.table.wanted(self.now) {
                Wanted::Deal => {
                    self.seed += 1;
                    let deal = self.next_deal.take().unwrap_or(Deal::from_seed(self.seed));
                    Input::Deal(Shuffle::new(format!("game{}", self.seed), deal, !self.seed))
                }
                Wanted::Decision(question) => {
                    let decision = question.decide();
                    assert_ne!(decision, question.fallback(), "the bot was given no view");
                    Input::Decision(decision)
                }
                Wanted::Tick(at) if at <= end => {
                    self.now = self.now.max(at);
                    Input::Tick
                }
                wanted => {
                    (self.now, self.closed) = (end, matches!(wanted, Wanted::Close));
                    return;
                }
            };
            self.input(input).unwrap();
        }
    }

    pub(crate) fn arrive(&mut self, id: &str, sit: bool) {
        self.input(Input::Arrive { player: player(id), sit }).unwrap();
    }

    /// The code of the refusal, if the player is turned away.
    pub(crate) fn knock(&mut self, id: &str) -> Option<&'static str> {
        self.input(Input::Arrive { player: player(id), sit: true }).err().map(|it| it.code())
    }

    pub(crate) fn host(&self) -> Value {
        self.state("nobody")["room"]["host"]["id"].take()
    }

    pub(crate) fn names(&self) -> Value {
        column(&self.seats("player"), "id")
    }

    pub(crate) fn depart(&mut self, id: &str) {
        self.input(Input::Depart(id.into())).unwrap();
    }

    /// The answer's message, or the refusal's code.
    pub(crate) fn ask(&mut self, id: &str, command: Value) -> Result<Value, &'static str> {
        let command = serde_json::from_value(command).map_err(|_| "bad_message")?;
        let answer = self.input(Input::Command(id.into(), command)).map_err(|it| it.code())?;
        self.wait(0);
        Ok(match answer {
            Answer::Checked(checked) => checked.message(Language::English),
            Answer::Advice(advice) => advice.work_out(),
            _ => Value::Null,
        })
    }

    #[track_caller]
    pub(crate) fn say(&mut self, id: &str, command: Value) {
        self.ask(id, command).unwrap();
    }

    /// For the person whose turn it is.
    pub(crate) fn act(&mut self, action: Value) -> Result<Value, &'static str> {
        let turn = self.game()["turn"].take();
        let id = PEOPLE[turn["seat"].as_u64().unwrap() as usize];
        self.ask(id, json!({"type": "act", "turn": turn["number"], "action": action}))
    }

    /// Takes turns written as `3` for a bid, `double`, `open`, `no-double`, `pass` or `=3344`.
    #[track_caller]
    pub(crate) fn turns(&mut self, turns: &str) {
        for turn in turns.split(' ') {
            let action = match (turn.parse::<u8>(), turn.strip_prefix('=')) {
                (Ok(bid), _) => json!({"type": "bid", "bid": bid}),
                (_, Some(ranks)) => {
                    let id = PEOPLE[self.game()["turn"]["seat"].as_u64().unwrap() as usize];
                    json!({"type": "play", "cards": self.cards(id, ranks)})
                }
                _ if turn == "pass" => json!({"type": "pass"}),
                _ => {
                    json!({"type": turn.trim_start_matches("no-"), "yes": !turn.starts_with("no-")})
                }
            };
            assert_eq!(self.act(action), Ok(Value::Null), "{turn}");
        }
    }

    /// The ids of cards that `id` holds with these ranks.
    pub(crate) fn cards(&self, id: &str, ranks: &str) -> Vec<u8> {
        let held: Vec<u8> = serde_json::from_value(self.state(id)["me"]["cards"].take()).unwrap();
        let held: dizhu_rules::CardSet =
            held.into_iter().filter_map(dizhu_rules::Card::from_id).collect();
        held.select(ranks.parse().unwrap()).iter().map(|card| card.id()).collect()
    }

    pub(crate) fn play_out(&mut self) {
        PEOPLE.iter().for_each(|id| drop(self.ask(id, json!({"type": "autoplay", "on": true}))));
        self.wait(5 * 60_000);
    }

    pub(crate) fn restart(&mut self) {
        self.table = Table::restore(&self.stored, PAUSE, self.now).unwrap();
    }

    fn state_with(&self, viewer: &str, news: &Events) -> Value {
        serde_json::from_str(&self.table.state(viewer, 1, news, true, self.now)).unwrap()
    }

    pub(crate) fn state(&self, viewer: &str) -> Value {
        self.state_with(viewer, &Events::default())
    }

    pub(crate) fn game(&self) -> Value {
        self.state("nobody")["game"].take()
    }

    pub(crate) fn moves_made(&self) -> usize {
        self.game()["history"].as_array().map_or(0, Vec::len)
    }

    /// One field of each of the room's seats.
    pub(crate) fn seats(&self, field: &str) -> Value {
        column(&self.state("nobody")["room"]["seats"], field)
    }

    pub(crate) fn chat_heard_by(&self, id: &str, language: Language) -> Value {
        column(&self.table.welcome(&player(id), language)["chat"], "text")
    }
}

pub(crate) fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}
