//! The task that owns one table. It takes one input at a time, stores what follows, and only then
//! announces it.

use std::future::pending;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dizhu_rules::Language;
use dizhu_rules::variant::Deal;
use dizhu_table::{
    Answer, Decision, Events, Input, Millis, Mode, Player, Refusal, Shuffle, Step, Summary, Table,
    Wanted,
};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::sleep;

use crate::app::App;
use crate::clock::{date, now};
use crate::ledger::Ledger;
use crate::limits::Slot;
use crate::secrets::{ID, random_code, random_number};
use crate::socket::{Client, ClientId};

/// A player's sockets on one room. One more replaces the oldest.
const SOCKETS_PER_PLAYER: usize = 4;
/// How long the table's own steps rest after the database has failed.
const RETRY: Millis = 1000;

pub(crate) enum Mail {
    Join { client: Client, player: Player, sit: bool },
    Command { from: ClientId, id: Option<u64>, fields: Value },
    Language { from: ClientId, id: Option<u64>, language: Language },
    Gone(ClientId),
    Input(Input),
}

impl Mail {
    pub(crate) const MOST_WAITING: usize = 64;
}

pub(crate) type Mailbox = mpsc::Sender<Mail>;

/// A bot at work, and what to do if it fails.
type Thinking = (oneshot::Receiver<Decision>, Decision);

pub(crate) struct Keeper {
    app: Arc<App>,
    ledger: Ledger,
    /// How many keepers this server had before.
    number: u64,
    table: Table,
    /// Oldest first.
    clients: Vec<Client>,
    summary: watch::Sender<Summary>,
    thinking: Option<Thinking>,
    resting_until: Millis,
    /// Whether there may be a deleted player to take out of the room.
    must_purge: bool,
    /// Why the keeper is going, once it is.
    ending: Option<Refusal>,
    /// On a seeded server, this room's series of deals and how many it has had.
    series: Option<(u64, u64)>,
    _slot: Slot,
}

impl Keeper {
    pub(crate) fn new(
        app: Arc<App>,
        ledger: Ledger,
        number: u64,
        table: Table,
        summary: watch::Sender<Summary>,
        _slot: Slot,
    ) -> Self {
        Self {
            series: app.config.seed.map(|seed| (seed.wrapping_add(number), 0)),
            app,
            ledger,
            number,
            table,
            clients: Vec::new(),
            summary,
            thinking: None,
            resting_until: 0,
            must_purge: true,
            ending: None,
            _slot,
        }
    }

    pub(crate) async fn run(
        mut self,
        mut inbox: mpsc::Receiver<Mail>,
        dismissal: oneshot::Receiver<()>,
    ) {
        let reason = self.serve(&mut inbox, dismissal).await;
        self.app.rooms.forget(self.ledger.code(), self.number);
        inbox.close();
        while let Some(mail) = inbox.recv().await {
            if let Mail::Join { client, .. } = mail {
                self.clients.push(client);
            }
        }
        self.clients.iter_mut().for_each(|client| client.close(reason.clone()));
    }

    /// Returns what to tell those who are still here.
    async fn serve(
        &mut self,
        inbox: &mut mpsc::Receiver<Mail>,
        mut dismissal: oneshot::Receiver<()>,
    ) -> Refusal {
        let app = Arc::clone(&self.app);
        let mut removed = app.removed.subscribe();
        loop {
            let time = now();
            let is_overdue =
                self.ledger.is_in_doubt() || self.must_purge || self.must_record_vacancy();
            if is_overdue && time >= self.resting_until {
                Box::pin(self.recover()).await;
            }
            if let Some(reason) = self.ending.take() {
                return reason;
            }
            let wanted = match time < self.resting_until {
                true => Wanted::Tick(self.resting_until),
                false => self.table.wanted(time),
            };
            let alarm = match wanted {
                Wanted::Close => {
                    self.falter(&self.ledger.close(&app.store).await);
                    continue;
                }
                Wanted::Deal => {
                    self.deal().await;
                    continue;
                }
                Wanted::Decision(question) if self.thinking.is_none() => {
                    let fallback = question.fallback();
                    let answer = app.pool.think(move |hurry| question.decide_until(hurry));
                    self.thinking = Some((answer, fallback));
                    None
                }
                Wanted::Tick(time) => Some(time),
                _ => None,
            };
            tokio::select! {
                _ = &mut dismissal => return if app.is_stopping() { Refusal::Shutdown } else { Refusal::Moved },
                _ = removed.changed() => self.must_purge = true,
                Some(mail) = inbox.recv() => self.read(mail).await,
                decision = decided(&mut self.thinking) => self.advance(Input::Decision(decision)).await,
                () = ring(alarm) => self.advance(Input::Tick).await,
            }
        }
    }

    async fn read(&mut self, mail: Mail) {
        match mail {
            Mail::Join { client, player, sit } => self.join(client, player, sit).await,
            Mail::Command { from, id, fields } => self.obey(from, id, fields).await,
            Mail::Language { from, id, language } => {
                let app = Arc::clone(&self.app);
                if let Some(client) = self.client(from) {
                    client.language = language;
                    client.answer(id, &Ok(Answer::Ok), &app);
                }
            }
            Mail::Gone(id) => self.dismiss(|client| client.id == id, None).await,
            Mail::Input(Input::Update(player)) => self.update(player).await,
            Mail::Input(input) => self.advance(input).await,
        }
    }

    fn client(&mut self, id: ClientId) -> Option<&mut Client> {
        self.clients.iter_mut().find(|client| client.id == id)
    }

    async fn join(&mut self, mut client: Client, player: Player, sit: bool) {
        if self.app.removed.borrow().contains(player.id()) {
            return client.close(Refusal::Removed);
        }
        if !client.can_play(self.table.setup()) {
            return client.close(Refusal::Unsupported);
        }
        let player = match self.app.store.rated(player, self.mode()).await {
            Ok(player) => player,
            Err(fault) => return client.close(fault.into()),
        };
        if let Err(refusal) = self.apply(Input::Arrive { player: player.clone(), sit }).await {
            return client.close(refusal);
        }
        client.send(self.table.welcome(&player, client.language).to_string());
        client.send_state(&self.table, &Events::default());
        self.clients.push(client);
        let own = self.clients.iter().filter(|client| client.player == player.id());
        if let Some(oldest) = own.rev().nth(SOCKETS_PER_PLAYER).map(|client| client.id) {
            self.dismiss(|client| client.id == oldest, Some(Refusal::Replaced)).await;
        }
    }

    async fn obey(&mut self, from: ClientId, id: Option<u64>, fields: Value) {
        let Some(player) = self.client(from).map(|client| client.player.clone()) else { return };
        let mode = self.mode();
        let answer = match serde_json::from_value(fields) {
            Ok(command) => self.apply(Input::Command(player.clone(), command)).await,
            Err(error) => Err(error.into()),
        };
        if self.mode() != mode {
            Box::pin(self.refresh_players()).await;
        }
        let left = matches!(answer, Ok(Answer::Left));
        let app = Arc::clone(&self.app);
        if let Some(client) = self.client(from) {
            client.answer(id, &answer, &app);
        }
        if left {
            self.dismiss(|client| client.player == player, Some(Refusal::Left)).await;
        }
    }

    async fn dismiss(&mut self, which: impl Fn(&Client) -> bool, reason: Option<Refusal>) {
        let dismissed: Vec<_> = self.clients.extract_if(.., |client| which(client)).collect();
        for mut client in dismissed {
            self.advance(Input::Depart(client.player.clone())).await;
            reason.iter().for_each(|reason| client.close(reason.clone()));
        }
    }

    async fn deal(&mut self) {
        self.refresh_players().await;
        let setup = *self.table.setup();
        let (deal, seed) = match &mut self.series {
            Some((series, dealt)) => {
                *dealt += 1;
                (Deal::from_series(setup, *series, *dealt - 1), *series ^ *dealt << 32)
            }
            None => (
                Deal::random(setup).expect("the system has a source of randomness"),
                random_number(),
            ),
        };
        self.advance(Input::Deal(Shuffle::of_variant(random_code::<ID>(), deal, seed))).await;
    }

    /// A game is rated from the ratings that are stored, which games in other rooms also change.
    async fn refresh_players(&mut self) {
        let ids = self.summary.borrow().seated().to_vec();
        for id in ids {
            if let Ok(Some(player)) = self.app.store.player(&id).await {
                self.update(player).await;
            }
        }
    }

    /// The table shows each player's rating in its own mode.
    async fn update(&mut self, player: Player) {
        if let Ok(player) = self.app.store.rated(player, self.mode()).await {
            self.advance(Input::Update(player)).await;
        }
    }

    fn mode(&self) -> Mode {
        Mode::of(self.table.setup())
    }

    /// Acts on what the ledger said.
    fn falter(&mut self, refusal: &Refusal) {
        match refusal {
            Refusal::Storage => self.resting_until = now() + RETRY,
            ending => self.ending = Some(ending.clone()),
        }
    }

    /// Does what is overdue, as far as the database allows.
    async fn recover(&mut self) {
        if self.app.removed.borrow().contains(self.ledger.code()) {
            self.ending = Some(Refusal::Removed);
        } else if let Err(refusal) = self.catch_up().await {
            self.falter(&refusal);
        }
    }

    async fn catch_up(&mut self) -> Result<(), Refusal> {
        self.ledger.settle(&self.app.store).await?;
        if self.must_purge {
            self.purge().await?;
            self.must_purge = false;
        }
        if self.must_record_vacancy() {
            let vacated = self.clients.is_empty().then(date);
            self.ledger.write(&self.app.store, &self.table, None, vacated).await?;
        }
        Ok(())
    }

    /// The row says since when the room has been empty, so that a restart does not prolong its life.
    fn must_record_vacancy(&self) -> bool {
        self.clients.is_empty() != self.ledger.vacated().is_some()
    }

    async fn purge(&mut self) -> Result<(), Refusal> {
        let is_here = |id: &&String| self.table.mentions(id);
        let gone: Vec<_> = self.app.removed.borrow().iter().filter(is_here).cloned().collect();
        for id in gone {
            self.dismiss(|client| client.player == id, Some(Refusal::Removed)).await;
            self.apply(Input::Erase(id)).await?;
        }
        Ok(())
    }

    /// A step that no client is waiting for. If it cannot be stored the table will ask again.
    async fn advance(&mut self, input: Input) {
        let _ = self.apply(input).await;
    }

    async fn store(&mut self, step: &Step) -> Result<(), Refusal> {
        let vacated = self.ledger.vacated();
        let write =
            self.ledger.write(&self.app.store, &step.table, step.finished.as_ref(), vacated);
        write.await.inspect_err(|refusal| self.falter(refusal))?;
        if let Some(game) = &step.finished {
            self.app.metrics.games.inc();
            tracing::info!(room = self.ledger.code(), game = game.id(), "game finished");
        }
        Ok(())
    }

    async fn apply(&mut self, input: Input) -> Result<Answer, Refusal> {
        let began = Instant::now();
        let mut step = self.table.step(input, now())?;
        if let Some(game) = &mut step.finished {
            game.set_time(date());
        }
        if step.must_store {
            // Boxed, or every room would keep space for it at each place that calls this.
            Box::pin(self.store(&step)).await?;
        }
        self.table = step.table;
        if let Some(news) = &step.news {
            self.summary.send_replace(self.table.summary());
            self.clients.iter_mut().for_each(|client| client.send_state(&self.table, news));
        }
        if let Some(chat) = &step.chat {
            for client in &mut self.clients {
                let heard = self.table.overhear(chat, &client.player, client.language);
                heard.into_iter().for_each(|message| client.send(message.to_string()));
            }
        }
        if let Some((player, reason)) = &step.ousted {
            for client in self.clients.iter_mut().filter(|client| client.player == *player) {
                client.close(reason.clone());
            }
        }
        if step.must_store {
            self.app.metrics.changes.observe(began.elapsed().as_secs_f64());
        }
        Ok(step.answer)
    }
}

/// Even after a panic, the room must not stay listed with nobody behind it.
impl Drop for Keeper {
    fn drop(&mut self) {
        self.app.rooms.forget(self.ledger.code(), self.number);
    }
}

async fn decided(thinking: &mut Option<Thinking>) -> Decision {
    let Some((answer, fallback)) = thinking else { return pending().await };
    let decision = answer.await.unwrap_or(*fallback);
    *thinking = None;
    decision
}

async fn ring(alarm: Option<Millis>) {
    match alarm {
        Some(time) => sleep(Duration::from_millis(time.saturating_sub(now()))).await,
        None => pending().await,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::pool::Pool;

    #[tokio::test]
    async fn a_bot_that_panics_loses_one_decision_and_the_table_moves_on() {
        let ann = Player::new("ann".into(), "Ann").unwrap();
        let room = json!({
            "bots": ["easy", "easy"], "ready": true, "seat": 1, "settings": {"rules": "douzero"},
        });
        let room = serde_json::from_value(room).unwrap();
        let mut table = Table::new("ROOM".into(), ann.clone(), room, 0, 0).unwrap();
        let deal = Shuffle::new("GAME".into(), dizhu_rules::Deal::from_seed(1), 1);
        for input in [Input::Arrive { player: ann, sit: false }, Input::Deal(deal)] {
            table = table.step(input, 0).unwrap().table;
        }
        let Wanted::Decision(question) = table.wanted(0) else { panic!("a bot leads") };

        let pool = Pool::new();
        let mut thinking = Some((pool.think(|_| panic!("on purpose")), question.fallback()));
        let decision = decided(&mut thinking).await;
        assert!(thinking.is_none(), "the next question would never be asked");
        let told = table.step(Input::Decision(decision), 0).unwrap().table;
        assert_ne!(told.step(Input::Tick, 0).unwrap().table.save(), table.save());
    }
}
