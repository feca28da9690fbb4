//! Who can enter a match, and how each is written.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::str::FromStr;
use std::sync::Arc;

use dizhu_ai::variant::Bot;
use dizhu_ai::{Level, Network, Objective, WeightsError};
use dizhu_rules::variant::{self, Setup};
use dizhu_rules::{Action, View};
use thiserror::Error;

use crate::policy::Policy;
use crate::{MatchError, botzone};

/// Why a player of the classic game has no action in another, which [`Player::check`] prevents.
pub(crate) const NOT_CLASSIC: &str = "this is not the classic game";

/// One side of a match.
///
/// Make one from a [`Bot`] or a [classic one](dizhu_ai::Bot), or parse it:
///
/// | Text | Player |
/// |---|---|
/// | `normal` | A built-in bot |
/// | `mine.safetensors` | `hard` with these weights |
/// | `master:5000` | `master` with that [budget](Bot::with_budget) |
/// | `master:mine.safetensors` | `master` with these weights |
/// | `hard:win`, `hard:points` | A bot with that [`Objective`] |
/// | `hard:snapshot` | A bot that is told the cards seen and the kitty, but no history |
/// | `hard:blind` | A bot that is told neither |
/// | `exec:python bot.py` | A program that speaks the engine protocol |
/// | `botzone:./bot` | A program written for Botzone |
/// | `normal+hard` | The first bids, doubles and opens, and the second plays the cards |
#[derive(Clone, Debug)]
pub struct Player {
    name: String,
    /// Who acts before the card play, if that is somebody else.
    pub(crate) bidder: Option<Bot>,
    pub(crate) source: Source,
}

/// Where a player's actions come from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Bot(Bot, Memory),
    Policy(Policy),
    /// The program, then its arguments.
    Command(Vec<String>),
    /// The same, in Botzone's protocol.
    Botzone(Vec<String>),
}

/// How much of the game so far a bot is told in the card play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Memory {
    History,
    CardsSeen,
    Nothing,
}

/// Why text does not name a player.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// It is no bot's name and no file's.
    #[error("`{0}` is not a bot ({bots}), a weights file, exec:COMMAND or botzone:COMMAND", bots = bot_names())]
    Unknown(String),
    /// A bot's name is followed by something unknown.
    #[error(
        "`{0}` is not an option for a bot: those are win, points, snapshot and blind, and for master a budget"
    )]
    UnknownOption(String),
    /// A budget is too large, or is given to a bot that does not search.
    #[error("`{0}` is not a budget: only master takes one, from 1 to {most}", most = Bot::MAX_BUDGET)]
    BadBudget(String),
    /// The command is empty or has an open quote.
    #[error("a program needs a command with its quotes closed, such as \"exec:python bot.py\"")]
    BadCommand,
    /// The file cannot be opened.
    #[error("cannot open `{path}`")]
    Unreadable {
        /// The file.
        path: String,
        /// What the system said.
        source: io::Error,
    },
    /// The file holds no weights that `hard` can use.
    #[error("cannot use `{path}` as weights")]
    Weights {
        /// The file.
        path: String,
        /// What is wrong with it.
        source: WeightsError,
    },
}

impl Player {
    /// A player that asks `decide`, on the match's threads and with no time limit. Beside the view it
    /// gets a seed for its random choices. An error, or an action that is illegal, forfeits the game.
    ///
    /// ```
    /// use dizhu_arena::{Match, Player};
    ///
    /// let mut contest = Match::new(dizhu_rules::Rules::douzero());
    /// contest.deals = 5;
    /// let timid = Player::from_policy("timid", |view, _| Ok(view.actions()[0]));
    /// let stuck = Player::from_policy("stuck", |_, _| Err("no idea".into()));
    /// assert_eq!(contest.play(&timid, &stuck)?.overall.wp.mean, 1.0);
    /// # Ok::<(), dizhu_arena::MatchError>(())
    /// ```
    pub fn from_policy(
        name: impl Into<String>,
        decide: impl Fn(&View, u32) -> Result<Action, String> + Send + Sync + 'static,
    ) -> Self {
        let widened = move |view: &variant::View, seed| {
            let action = view.as_classic(|view| decide(view, seed)).ok_or(NOT_CLASSIC)??;
            Ok(action.into())
        };
        let policy = Policy { decide: Arc::new(widened), is_classic: true };
        Self { name: name.into(), bidder: None, source: Source::Policy(policy) }
    }

    /// [`from_policy`](Self::from_policy) for any game, on the general types.
    pub fn from_variant_policy(
        name: impl Into<String>,
        decide: impl Fn(&variant::View, u32) -> Result<variant::Action, String> + Send + Sync + 'static,
    ) -> Self {
        let policy = Policy { decide: Arc::new(decide), is_classic: false };
        Self { name: name.into(), bidder: None, source: Source::Policy(policy) }
    }

    /// Whether the player can play such a game. A match asks this before its first deal.
    pub fn check(&self, setup: &Setup) -> Result<(), MatchError> {
        let serves = |bot: &Bot| {
            let refusal = |source| MatchError::Unserved { player: self.name.clone(), source };
            bot.check(setup).map_err(refusal)
        };
        if let Some(bidder) = &self.bidder {
            serves(bidder)?;
        }
        match &self.source {
            Source::Bot(bot, _) => serves(bot),
            Source::Policy(policy) if policy.is_classic && setup.classic().is_none() => {
                Err(MatchError::NotClassic(self.name.clone()))
            }
            Source::Botzone(_) if !setup.classic().is_some_and(botzone::can_judge) => {
                Err(MatchError::NotBotzoneRules(self.name.clone()))
            }
            _ => Ok(()),
        }
    }

    /// The name in reports and records.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same player under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }
}

/// The match reseeds the bot for each decision, so its own seed does not matter.
impl From<Bot> for Player {
    fn from(bot: Bot) -> Self {
        let name = bot.level().name().into();
        Self { name, bidder: None, source: Source::Bot(bot, Memory::History) }
    }
}

impl From<dizhu_ai::Bot> for Player {
    fn from(bot: dizhu_ai::Bot) -> Self {
        Bot::from(bot).into()
    }
}

impl FromStr for Player {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let name = text.trim().to_owned();
        // A command or a file's name may have a `+` of its own, so the whole text is tried first.
        let (bidder, source) = match (source(&name), name.split_once('+')) {
            (Err(PlayerError::Unknown(_) | PlayerError::UnknownOption(_)), Some((bids, plays))) => {
                (Some(bot(bids.trim())?.0), source(plays.trim())?)
            }
            (source, _) => (None, source?),
        };
        Ok(Self { name, bidder, source })
    }
}

fn source(text: &str) -> Result<Source, PlayerError> {
    match text.split_once(':') {
        Some(("exec", command)) => words(command).map(Source::Command),
        Some(("botzone", command)) => words(command).map(Source::Botzone),
        _ => bot(text).map(|(bot, memory)| Source::Bot(bot, memory)),
    }
}

fn words(command: &str) -> Result<Vec<String>, PlayerError> {
    // A backslash separates folders on Windows, and escapes nothing.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    shlex::split(&command).filter(|words| !words.is_empty()).ok_or(PlayerError::BadCommand)
}

fn bot(mut text: &str) -> Result<(Bot, Memory), PlayerError> {
    let (mut objective, mut memory) = (Objective::default(), Memory::History);
    let mut budget = None;
    while let Some((rest, option)) = text.rsplit_once(':') {
        match option.to_lowercase().as_str() {
            "win" => objective = Objective::Win,
            "points" => objective = Objective::Points,
            "snapshot" => memory = Memory::CardsSeen,
            "blind" => memory = Memory::Nothing,
            _ if option.contains(['.', '/', '\\']) => break,
            _ if option.starts_with(|c: char| c.is_ascii_digit()) => budget = Some(option),
            _ if level(rest).is_some() => return Err(PlayerError::UnknownOption(option.into())),
            _ => break,
        }
        text = rest;
    }
    let mut bot = match (level(text), text.split_once(':')) {
        (Some(level), _) => Bot::new(level, 0),
        (_, Some((name, path))) if level(name) == Some(Level::Master) => {
            with_weights(Level::Master, path)?
        }
        _ => with_weights(Level::Hard, text)?,
    };
    if let Some(text) = budget {
        let fits =
            |budget: &u64| bot.level() == Level::Master && (1..=Bot::MAX_BUDGET).contains(budget);
        let budget =
            text.parse().ok().filter(fits).ok_or_else(|| PlayerError::BadBudget(text.into()))?;
        bot = bot.with_budget(budget);
    }
    Ok((bot.with_objective(objective), memory))
}

fn level(name: &str) -> Option<Level> {
    Level::from_name(&name.to_lowercase())
}

fn with_weights(level: Level, path: &str) -> Result<Bot, PlayerError> {
    let file = File::open(path).map_err(|source| match source.kind() {
        // Windows takes a name with a colon in it to be invalid, not missing.
        ErrorKind::NotFound | ErrorKind::InvalidFilename => PlayerError::Unknown(path.into()),
        _ => PlayerError::Unreadable { path: path.into(), source },
    })?;
    let refusal = |source| PlayerError::Weights { path: path.into(), source };
    Ok(Bot::new(level, 0).with_network(Arc::new(Network::read(file).map_err(refusal)?)))
}

fn bot_names() -> String {
    Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>().join(", ")
}
