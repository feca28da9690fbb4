//! The rule switches in plain words, for a client to lay out as a form.

use dizhu_rules::{Kind, Language, Localize};
use serde_json::{Value, json};

/// English and Chinese.
type Words = [&'static str; 2];

/// The id, the group, the name and the explanation.
type Switch = (&'static str, &'static str, Words, Words);

const SWITCHES: [Switch; 15] = [
    (
        "auction",
        "auction",
        ["Choosing the landlord", "叫地主方式"],
        ["How the landlord is chosen after the deal", "发牌后怎样决定地主"],
    ),
    (
        "draw_first_bidder",
        "auction",
        ["Random first bidder", "随机先叫"],
        ["Otherwise the first seat always bids first", "关闭后总是第一个座位先叫"],
    ),
    (
        "forced_landlord",
        "auction",
        ["No second deal", "都不叫不重发"],
        ["If all pass, the first seat is landlord at 1", "都不叫时，第一个座位按 1 分当地主"],
    ),
    (
        "doubling",
        "score",
        ["Doubling", "加倍"],
        ["Each farmer may double, and the landlord redouble", "农民可以加倍，地主可以再加倍"],
    ),
    (
        "open_hand",
        "score",
        ["Open hand", "明牌"],
        ["The landlord may show the hand for twice the stake", "地主可以亮出手牌，倍数翻倍"],
    ),
    (
        "bombs_double",
        "score",
        ["Bombs double", "炸弹翻倍"],
        ["Each bomb or rocket doubles the stake", "每个炸弹或王炸让倍数翻倍"],
    ),
    (
        "springs",
        "score",
        ["Springs double", "春天翻倍"],
        ["Shutting the other side out doubles the stake", "春天和反春让倍数翻倍"],
    ),
    ("cap", "score", ["Highest multiplier", "封顶"], ["The multiplier stops here", "倍数的上限"]),
    (
        "solo_copies",
        "plays",
        ["Solo kickers of one rank", "带的单牌可以相同"],
        ["3333 with 4 and 4 needs two", "3333 带 4、4 需要允许两张"],
    ),
    (
        "both_jokers",
        "plays",
        ["Both jokers as kickers", "可以带双王"],
        ["As in 3333 with the two jokers", "例如 3333 带大小王"],
    ),
    (
        "adjacent_trio",
        "plays",
        ["A neighbouring trio as kickers", "可以带相连的三张"],
        ["As in 333444555666 with 777 and 8", "例如 333444555666 带 777、8"],
    ),
    (
        "twin_pairs",
        "plays",
        ["A four as two pairs", "四张可以当两对带"],
        ["As in 333444 with 5555", "例如 333444 带 5555"],
    ),
    (
        "body_kicker",
        "plays",
        ["A plane's own fourth card as a kicker", "可以带飞机的第四张"],
        ["As in 333444 with 3 and 5", "例如 333444 带 3、5"],
    ),
    (
        "quad_chain_kickers",
        "plays",
        ["Shuttles", "航天飞机"],
        ["Fours in a row, such as 33334444, as one play", "连续的四张（如 33334444）算一手牌"],
    ),
    (
        "banned",
        "plays",
        ["Plays not allowed", "禁止的牌型"],
        ["Nobody may play these", "选中的牌型不能出"],
    ),
];

const HOUSE: [Switch; 6] = [
    (
        "forced_bid",
        "auction",
        ["Strong hands must bid", "大牌必叫"],
        ["Whoever holds both jokers or four twos must bid", "有双王或四个 2 时必须叫地主"],
    ),
    (
        "secret_doubling",
        "score",
        ["Secret doubling", "超级加倍"],
        [
            "Instead of doubling, all choose ×1, ×2 or ×4 unseen",
            "代替普通加倍：各自暗选不加、×2 或 ×4，一起亮出",
        ],
    ),
    (
        "kitty_after_doubling",
        "score",
        ["Double before the kitty", "先加倍再亮底牌"],
        ["The kitty stays face down until the doubling is over", "加倍结束后，地主才拿底牌"],
    ),
    (
        "kitty_bonus",
        "score",
        ["Kitty bonus", "底牌翻倍"],
        [
            "Jokers, a trio, a run or a flush in it raise the stake",
            "底牌有王、三条、顺子或同花时翻倍",
        ],
    ),
    (
        "handicap",
        "plays",
        ["Handicap", "让牌"],
        ["How many cards the farmer may keep and still win", "农民剩下这么多张就算赢"],
    ),
    (
        "bomb_limits",
        "plays",
        ["Bomb limits", "限炸"],
        [
            "A farmer who passed or bid 1 has one bomb, and at 2 two",
            "不叫或叫 1 分的农民只能炸一次，叫 2 分的两次",
        ],
    ),
];

pub(crate) fn switches(language: Language) -> Value {
    form(&SWITCHES, language)
}

/// Those that only a client with variants can use.
pub(crate) fn house_switches(language: Language) -> Value {
    form(&HOUSE, language)
}

fn form(switches: &[Switch], language: Language) -> Value {
    let say = |[english, chinese]: Words| language.pick(english, chinese);
    let describe = |(id, group, name, about)| {
        let (control, choices) = choices(id, language);
        let choices =
            choices.into_iter().map(|(value, name)| json!({"value": value, "name": name}));
        json!({
            "id": id, "group": group, "name": say(name), "about": say(about),
            "control": control, "choices": choices.collect::<Value>(),
        })
    };
    switches.iter().copied().map(describe).collect()
}

/// The sort of control, and each value with its name.
fn choices(id: &str, language: Language) -> (&'static str, Vec<(Value, String)>) {
    let named = |value: Value, english: &str, chinese: &str| {
        (value, language.pick(english, chinese).to_owned())
    };
    let choices = match id {
        "auction" => vec![
            named("points".into(), "Bid 1 to 3, once each", "叫分（每人一次）"),
            named("open".into(), "Bid 1 to 3, until two pass", "叫分（可多轮）"),
            named("rob".into(), "Call and rob", "叫地主、抢地主"),
            named("call".into(), "The first to call", "先叫先得"),
            named("none".into(), "Always the first seat", "第一个座位当地主"),
        ],
        "cap" => {
            let caps = [8, 16, 32, 64, 128].map(|cap| (cap.into(), format!("×{cap}")));
            [named(Value::Null, "No limit", "不封顶")].into_iter().chain(caps).collect()
        }
        "handicap" => vec![
            named(1.into(), "One, and one for each rob", "让 1 张，每抢一次多让 1 张"),
            named(0.into(), "One for each rob", "每抢一次让 1 张"),
        ],
        "solo_copies" => vec![
            named(1.into(), "All different", "都不能相同"),
            named(2.into(), "Up to two", "最多两张"),
            named(3.into(), "Up to three", "最多三张"),
            named(4.into(), "Any", "不限"),
        ],
        "quad_chain_kickers" => vec![
            named(0.into(), "Not allowed", "不允许"),
            named(1.into(), "One kicker for each four", "每个四张带一份"),
            named(2.into(), "Two kickers for each four", "每个四张带两份"),
        ],
        "banned" => {
            let kinds = Kind::ALL.iter().filter(|kind| **kind != Kind::Solo);
            return ("set", kinds.map(|kind| (json!(kind), kind.localize(language))).collect());
        }
        _ => return ("toggle", Vec::new()),
    };
    ("choice", choices)
}
