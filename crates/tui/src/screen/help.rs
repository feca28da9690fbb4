//! The help page's words.

use dizhu_rules::Language;

/// A label and the text beside it, or with no label a paragraph.
type Entry = (Option<&'static str>, &'static str);

const BLANK_LINE: Entry = (None, " ");
const SHORT_PLAYS: &str = "3 · 33 · 333 · 333 4 · 333 44 · 34567 · 334455";
const LONG_PLAYS: &str = "333444 · 333444 5 6 · 3333 4 5";

const ENGLISH: [Entry; 14] = [
    (Some("3334, 10 j q k a"), "Type cards to pick them. B and R are the jokers"),
    (Some("← → Space"), "Move along your hand, and pick"),
    (Some("Click, drag"), "Pick with the mouse. A right click plays"),
    (Some("Backspace, Esc"), "Put back the last card, or all"),
    (Some("Enter, P, H"), "Play, pass, hint. H again gives the next hint"),
    (Some("S, Tab"), "Sort by combination; let a bot play for you"),
    (Some("Ctrl+C"), "Quit at once"),
    BLANK_LINE,
    (
        None,
        "The landlord plays against two farmers, and the side that first empties a hand wins. \
         Answer a play with a higher one of the same kind and length, or with a bomb, or pass.",
    ),
    BLANK_LINE,
    (Some("Low to high"), "3 4 5 6 7 8 9 10 J Q K A 2 B R"),
    (Some("Plays"), SHORT_PLAYS),
    (Some(""), LONG_PLAYS),
    (Some("Bombs"), "3333, and the rocket BR beats all"),
];

const CHINESE: [Entry; ENGLISH.len()] = [
    (Some("3334、10 j q k a"), "直接输入就能选牌。B 是小王，R 是大王"),
    (Some("← → 空格"), "在手牌里移动、选牌"),
    (Some("单击、拖动"), "用鼠标选牌，右键出牌"),
    (Some("退格、Esc"), "放回一张、全部放回"),
    (Some("回车、P、H"), "出牌、不出、提示。再按 H 换一个"),
    (Some("S、Tab"), "按牌型理牌；托管"),
    (Some("Ctrl+C"), "立即退出"),
    BLANK_LINE,
    (
        None,
        "地主对两个农民，哪一方先有人出完牌就获胜。\
         跟牌要出同样牌型、同样张数且更大的牌，或者出炸弹，也可以不出。",
    ),
    BLANK_LINE,
    (Some("从小到大"), "3 4 5 6 7 8 9 10 J Q K A 2 小王 大王"),
    (Some("牌型"), SHORT_PLAYS),
    (Some(""), LONG_PLAYS),
    (Some("炸弹"), "3333；王炸最大"),
];

pub(super) fn entries(language: Language) -> &'static [Entry] {
    language.pick(&ENGLISH, &CHINESE)
}
