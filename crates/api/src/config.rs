use std::fmt;
use std::io;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use dizhu_rules::{Language, Localize};

/// Who may use a [`Service`](crate::Service), and how much.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// A query must carry one of these. With none, anybody may ask.
    pub keys: Vec<String>,
    /// The other sites whose pages may call, such as `https://cards.example.org`, or `*` for all.
    pub origins: Vec<String>,
    /// The most queries a second for each key, or for everybody together if there are no keys.
    pub rate: Option<NonZeroU32>,
    /// The largest `budget`, as a multiple of the default for its search.
    pub max_budget: f64,
    /// How long one search may run, and how long a batch goes on starting queries.
    pub max_time: Duration,
    /// The most cards in a hand whose plays are listed. The list for a whole deck takes about
    /// 100 MB while it is made.
    pub max_hand: Option<usize>,
    /// The most bytes of large requests and answers that may be on their way at once. By default
    /// 256 MiB, or 32 MiB if the service is a guest.
    pub max_buffered: Option<usize>,
    /// How many threads answer quick queries, and how many more search. By default one for each
    /// core, or for every other core if the service is a guest.
    pub threads: Option<NonZeroUsize>,
    /// Whether the process has other work that comes first, such as tables with people at them.
    pub is_guest: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            origins: Vec::new(),
            rate: None,
            max_budget: 50.0,
            max_time: Duration::from_secs(5),
            max_hand: None,
            max_buffered: None,
            threads: None,
            is_guest: false,
        }
    }
}

/// Leaves out the keys.
impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("origins", &self.origins)
            .field("rate", &self.rate)
            .field("max_budget", &self.max_budget)
            .field("max_time", &self.max_time)
            .field("max_hand", &self.max_hand)
            .field("max_buffered", &self.max_buffered)
            .field("threads", &self.threads)
            .field("is_guest", &self.is_guest)
            .finish_non_exhaustive()
    }
}

/// Why a service could not start.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.localize(Language::English))]
#[non_exhaustive]
pub enum ConfigError {
    /// A key is empty, or has characters that a header cannot carry.
    Key,
    /// This is not a scheme and a host.
    Origin(String),
    /// The cap on budgets is not a number above 0.
    MaxBudget,
    /// The system refused another thread.
    Thread(io::Error),
}

impl Localize for ConfigError {
    fn localize(&self, language: Language) -> String {
        let (english, chinese) = match self {
            Self::Key => (
                "an API key is one or more ASCII letters, digits or signs, with no space".into(),
                "API 密钥不能为空，只能用 ASCII 字母、数字和符号，不能有空格".into(),
            ),
            Self::Origin(text) => (
                format!(
                    "{text:?} is not an origin: give one like https://cards.example.org, with no path, or *"
                ),
                format!(
                    "{text:?} 不是来源：请写成 https://cards.example.org 这样，不带路径，或者写 *"
                ),
            ),
            Self::MaxBudget => (
                "the cap on budgets must be a number above 0".into(),
                "搜索量上限必须是大于 0 的数".into(),
            ),
            Self::Thread(error) => {
                (format!("cannot start a thread: {error}"), format!("无法创建线程：{error}"))
            }
        };
        language.pick(english, chinese)
    }
}
