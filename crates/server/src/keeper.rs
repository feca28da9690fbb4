//! The task that owns one table. It takes one input at a time, stores what follows, and only then
//! announces it.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use dizhu_rules::{Deal, Language};
use dizhu_table::{
    Answer, Command, Decision, Events, Input, Millis, Player, Refusal, Shuffle, Summary, Table,
    Wanted,
};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::sleep;

use crate::app::App;
use crate::clock::now;
use crate::limits::Slot;
use crate::secrets::{ID, random_code, random_number};
use crate::socket::{Client, ClientId};

/// A player's sockets on one room. One more replaces the oldest.
const SOCKETS_PER_PLAYER: usize = 4;
/// How long the table's own steps rest after the database has failed.
const RETRY: Millis = 1000;

pub(crate) enum Mail {
    Join { client: Client, player: Player, sit: bool },
    Command { from: ClientId, id: Option<u64>, command: Command },
    Language(ClientId, Language),
    Gone(ClientId),
    Input(Input),
}

/// A bot at work, and what to do if it fails.
type Thinking = (oneshot::Receiver<Decision>, Decision);

pub(crate) struct Keeper {
    app: Arc<App>,
    code: String,
    table: Table,
    /// Oldest first.
    clients: Vec<Client>,
    summary: watch::Sender<Summary>,
    thinking: Option<Thinking>,
    resting_until: Millis,
    /// On a seeded server, this room's series of deals and how many it has had.
    series: Option<(u64, u64)>,
    _slot: Slot,
}

impl Keeper {
    pub(crate) fn new(
        app: Arc<App>,
        code: String,
        number: u64,
        table: Table,
        summary: watch::Sender<Summary>,
        _slot: Slot,
    ) -> Self {
        let series = app.config.seed.map(|seed| (seed.wrapping_add(number), 0));
        let clients = Vec::new();
        Self { app, code, table, clients, summary, thinking: None, resting_until: 0, series, _slot }
    }

    pub(crate) async fn run(mut self, mut inbox: mpsc::Receiver<Mail>) {
        let app = Arc::clone(&self.app);
        loop {
            let wanted = match now() {
                time if time < self.resting_until => Wanted::Tick(self.resting_until),
                time => self.table.wanted(time),
            };
            let alarm = match wanted {
                Wanted::Close if self.close().await => return,
                Wanted::Close => continue,
                Wanted::Deal => {
                    self.deal().await;
                    continue;
                }
                Wanted::Decision(question) if self.thinking.is_none() => {
                    let fallback = question.fallback();
                    self.thinking = Some((app.pool.think(move || question.decide()), fallback));
                    None
                }
                Wanted::Tick(time) => Some(time),
                _ => None,
            };
            tokio::select! {
                () = app.stopping() => return,
                Some(mail) = inbox.recv() => self.read(mail).await,
                decision = decided(&mut self.thinking) => self.advance(Input::Decision(decision)).await,
                () = ring(alarm) => self.advance(Input::Tick).await,
            }
        }
    }

    async fn read(&mut self, mail: Mail) {
        match mail {
            Mail::Join { client, player, sit } => self.join(client, player, sit).await,
            Mail::Command { from, id, command } => self.obey(from, id, command).await,
            Mail::Language(from, language) => {
                self.client(from).into_iter().for_each(|client| client.language = language);
            }
            Mail::Gone(id) => self.dismiss(|client| client.id == id, None).await,
            Mail::Input(input) => self.advance(input).await,
        }
    }

    fn client(&mut self, id: ClientId) -> Option<&mut Client> {
        self.clients.iter_mut().find(|client| client.id == id)
    }

    async fn join(&mut self, mut client: Client, player: Player, sit: bool) {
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

    async fn obey(&mut self, from: ClientId, id: Option<u64>, command: Command) {
        let Some(player) = self.client(from).map(|client| client.player.clone()) else { return };
        let answer = self.apply(Input::Command(player.clone(), command)).await;
        let left = matches!(answer, Ok(Answer::Left));
        let app = Arc::clone(&self.app);
        self.client(from).into_iter().for_each(|client| client.answer(id, &answer, &app.pool));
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
        let (deal, seed) = match &mut self.series {
            Some((series, dealt)) => {
                *dealt += 1;
                (Deal::from_series(*series, *dealt - 1), *series ^ *dealt << 32)
            }
            None => {
                (Deal::random().expect("the system has a source of randomness"), random_number())
            }
        };
        self.advance(Input::Deal(Shuffle::new(random_code::<ID>(), deal, seed))).await;
    }

    /// A game is rated from the ratings that are stored, which games in other rooms also change.
    async fn refresh_players(&mut self) {
        let mut ids: Vec<_> = self.clients.iter().map(|client| client.player.clone()).collect();
        ids.retain(|id| self.summary.borrow().seats(id));
        for id in ids {
            if let Ok(player) = self.app.store.player(&id).await {
                self.advance(Input::Update(player)).await;
            }
        }
    }

    /// Whether the room is gone.
    async fn close(&mut self) -> bool {
        let removed = self.app.store.remove_room(&self.code).await.is_ok();
        self.resting_until = now() + RETRY;
        removed
    }

    /// A step that no client is waiting for. If it cannot be stored the table will ask again.
    async fn advance(&mut self, input: Input) {
        if let Err(Refusal::Storage) = self.apply(input).await {
            self.resting_until = now() + RETRY;
        }
    }

    async fn apply(&mut self, input: Input) -> Result<Answer, Refusal> {
        let step = self.table.step(input, now())?;
        if step.must_store {
            self.app.store.save_room(&self.code, &step.table, step.finished.as_ref()).await?;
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
        Ok(step.answer)
    }
}

/// Even after a panic, the room must not stay listed with nobody behind it.
impl Drop for Keeper {
    fn drop(&mut self) {
        self.app.rooms.forget(&self.code);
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
