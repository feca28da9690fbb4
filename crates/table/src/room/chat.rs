//! Chat and quick phrases.

use dizhu_rules::Language;
use dizhu_rules::variant::Seat;

use crate::protocol::messages::{ChatLine, Message};
use crate::room::text::tidy;
use crate::{Millis, Player, Refusal};

/// In characters.
pub(crate) const LONGEST_CHAT: usize = 200;

/// An id, and its English and Chinese words.
type Phrase = (&'static str, &'static str, &'static str);

pub(crate) const PHRASES: [Phrase; 10] = [
    ("hello", "Hello, everyone!", "大家好！"),
    ("hurry", "Any day now…", "快点吧，茶都凉了"),
    ("thinking", "Let me think", "容我想想"),
    ("nice", "Nicely played!", "打得漂亮！"),
    ("partner", "Thanks, partner!", "好队友，配合默契！"),
    ("sorry", "Sorry, my mistake", "抱歉，出错了"),
    ("bad_hand", "What a hand…", "这牌没法打了"),
    ("wow", "Didn't see that coming!", "这也行？！"),
    ("again", "One more?", "再来一局？"),
    ("bye", "I have to go. Good game!", "我先走了，下次再玩"),
];

/// Something that somebody said.
#[derive(Clone, Debug)]
pub struct Chat {
    pub(crate) player: Player,
    pub(crate) seat: Option<Seat>,
    pub(crate) words: Words,
    pub(crate) at: Millis,
}

#[derive(Clone, Debug)]
pub(crate) enum Words {
    Typed(String),
    Phrase(Phrase),
}

impl Words {
    pub(crate) fn new(text: Option<&str>, phrase: Option<&str>) -> Result<Self, Refusal> {
        match (text, phrase) {
            (Some(text), None) => tidy(text, LONGEST_CHAT).map(Self::Typed).ok_or(Refusal::BadText),
            (None, Some(id)) => {
                let phrase = PHRASES.into_iter().find(|phrase| phrase.0 == id).map(Self::Phrase);
                phrase.ok_or_else(|| Refusal::BadMessage(format!("{id:?} is not a phrase")))
            }
            _ => Err(Refusal::BadMessage("chat takes either text or phrase".into())),
        }
    }
}

impl Chat {
    pub(crate) fn message(&self, language: Language) -> Message<'_> {
        let (phrase, text) = match self.words {
            Words::Typed(ref text) => (None, text.as_str()),
            Words::Phrase((id, english, chinese)) => (Some(id), language.pick(english, chinese)),
        };
        Message::Chat(ChatLine { player: &self.player, seat: self.seat, text, phrase, at: self.at })
    }
}
