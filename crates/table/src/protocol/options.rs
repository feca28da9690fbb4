//! What a client can offer its user, in the user's language.

use dizhu_ai::Level;
use dizhu_rules::{Kind, Language, Localize, Rules};
use serde_json::{Value, json};

use crate::protocol::switches::switches;
use crate::room::chat::{LONGEST_CHAT, PHRASES};
use crate::room::levels::BotLevel;
use crate::room::player::LONGEST_NAME;
use crate::room::settings::Settings;
use crate::study::LARGEST_FILE;

/// The answer to the protocol's `GET /options`.
pub fn options(language: Language) -> Value {
    let level = |level| json!({"id": BotLevel(level), "name": BotLevel(level).localize(language)});
    let kind = |kind: &Kind| json!({"id": kind, "name": kind.localize(language)});
    let phrase =
        |(id, english, chinese)| json!({"id": id, "text": language.pick(english, chinese)});
    json!({
        "levels": Level::ALL.iter().copied().map(level).collect::<Value>(),
        "default_level": BotLevel::default(),
        "settings": Settings::default(),
        "presets": Rules::presets().map(|(id, rules)| preset(id, rules, language)).collect::<Value>(),
        "switches": switches(language),
        "kinds": Kind::ALL.iter().map(kind).collect::<Value>(),
        "phrases": PHRASES.map(phrase),
        "limits": {"name": LONGEST_NAME, "chat": LONGEST_CHAT, "file": LARGEST_FILE},
    })
}

fn preset(id: &str, rules: Rules, language: Language) -> Value {
    let say = |english, chinese| language.pick(english, chinese);
    let (name, about) = match id {
        "standard" => (
            say("Classic", "经典叫分"),
            say("Bid 1 to 3 points. Bombs and springs double", "叫 1 到 3 分，炸弹、春天翻倍"),
        ),
        "casual" => (
            say("Casual", "休闲抢地主"),
            say("Rob the landlord, double, open the hand", "抢地主、加倍、明牌，带牌不限"),
        ),
        "rlcard" => ("RLCard", say("No auction, and nothing doubles", "不叫地主，不翻倍")),
        "douzero" => ("DouZero", say("No auction and no springs", "不叫地主，不算春天")),
        "openspiel" => {
            ("OpenSpiel", say("An open auction, and no four with two", "多轮叫分，不能四带二"))
        }
        "pagat" => {
            ("Pagat", say("An open auction, and kickers all differ", "多轮叫分，带牌不能相同"))
        }
        "botzone" => ("Botzone", say("Shuttles, and no auction", "有航天飞机，不叫地主")),
        "botzone2" => ("Botzone 2", say("Shuttles, and bidding for points", "有航天飞机，叫分")),
        _ => (id, ""),
    };
    let common = matches!(id, "standard" | "casual");
    json!({"id": id, "name": name, "about": about, "common": common, "rules": rules})
}
