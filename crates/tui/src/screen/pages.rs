//! Text to read: the help, the rules, the moves and the chat.

use ratatui_core::layout::Rect;
use serde_json::Value;

use super::canvas::{Align, Canvas, Span, inset, row};
use super::theme::Ink;
use crate::app::{App, Page, Target};
use crate::text::{shorten, width, wrap};
use crate::wire::{Action, Switch};
use crate::words;

pub(super) type Lines = Vec<Vec<Span>>;

/// The columns of a name in the log.
const NAME: u16 = 10;

/// Keys and their use, or with no keys a paragraph: in English, and then in Chinese.
const HELP: &[[&str; 4]] = &[
    [
        "3334, 10 j q k a",
        "Type cards to pick them. B and R are the jokers",
        "3334、10 j q k a",
        "直接输入就能选牌。B 是小王，R 是大王",
    ],
    ["← → Space", "Move along your hand, and pick", "← → 空格", "在手牌里移动、选牌"],
    [
        "Click, drag",
        "Pick with the mouse. A right click plays",
        "单击、拖动",
        "用鼠标选牌，右键出牌",
    ],
    ["Backspace, Esc", "Put back the last card, or all", "退格、Esc", "放回一张、全部放回"],
    [
        "Enter, P, H",
        "Play, pass, hint. H again gives the next hint",
        "回车、P、H",
        "出牌、不出、提示。再按 H 换一个",
    ],
    ["S, Tab", "Sort by combination; let a bot play for you", "S、Tab", "按牌型理牌；托管"],
    ["Ctrl+C", "Quit at once", "Ctrl+C", "立即退出"],
    ["", " ", "", " "],
    [
        "",
        "The landlord plays against two farmers, and the side that first empties a hand wins. Answer a play with a higher one of the same kind and length, or with a bomb, or pass.",
        "",
        "地主对两个农民，哪一方先有人出完牌就获胜。跟牌要出同样牌型、同样张数且更大的牌，或者出炸弹，也可以不出。",
    ],
    ["", " ", "", " "],
    [
        "Low to high",
        "3 4 5 6 7 8 9 10 J Q K A 2 B R",
        "从小到大",
        "3 4 5 6 7 8 9 10 J Q K A 2 小王 大王",
    ],
    [
        "Plays",
        "3 · 33 · 333 · 333 4 · 333 44 · 34567 · 334455",
        "牌型",
        "3 · 33 · 333 · 333 4 · 333 44 · 34567 · 334455",
    ],
    [" ", "333444 · 333444 5 6 · 3333 4 5", " ", "333444 · 333444 5 6 · 3333 4 5"],
    ["Bombs", "3333, and the rocket BR beats all", "炸弹", "3333；王炸最大"],
];

/// Its title and its lines.
pub(super) fn page(app: &App, page: Page, columns: u16) -> (&'static str, Lines) {
    match page {
        Page::Help => (app.language.pick("Help", "帮助"), help(app, columns)),
        Page::Rules => (app.language.pick("This table's rules", "本桌规则"), rules(app, columns)),
        Page::Moves => (app.language.pick("Log", "出牌记录"), moves(app, columns)),
    }
}

pub(super) fn paragraph(text: &str, columns: u16, ink: Ink) -> Lines {
    wrap(text, columns).into_iter().map(|line| vec![(line, ink)]).collect()
}

/// A label in a column this wide, and text that wraps beside it.
fn labelled(label: Span, indent: u16, text: Span, columns: u16) -> Lines {
    let padded = |label: &str| {
        let label = shorten(label, indent - 1);
        format!("{label}{}", " ".repeat(indent.saturating_sub(width(&label)).into()))
    };
    let labels = [label.0.as_str()].into_iter().chain(std::iter::repeat(""));
    let lines = labels.zip(wrap(&text.0, columns.saturating_sub(indent)));
    lines.map(|(start, line)| vec![(padded(start), label.1), (line, text.1)]).collect()
}

fn help(app: &App, columns: u16) -> Lines {
    let entry = |&[keys, text, chinese_keys, chinese]: &[&str; 4]| match app
        .language
        .pick((keys, text), (chinese_keys, chinese))
    {
        ("", text) => paragraph(text, columns, Ink::Plain),
        (keys, text) => labelled((keys.into(), Ink::Gold), 18, (text.into(), Ink::Plain), columns),
    };
    HELP.iter().flat_map(entry).collect()
}

fn rules(app: &App, columns: u16) -> Lines {
    let named = |switch: &Switch, value: &Value| match switch
        .choices
        .iter()
        .find(|it| it.value == *value)
    {
        Some(choice) => choice.name.clone(),
        None => value.to_string(),
    };
    let line = |switch: &Switch| {
        let value = match &app.state.room.settings.rules[&switch.id] {
            Value::Bool(yes) => {
                app.language.pick(["no", "yes"], ["否", "是"])[usize::from(*yes)].into()
            }
            Value::Array(values) if values.is_empty() => app.language.pick("none", "无").into(),
            Value::Array(values) => {
                values.iter().map(|it| named(switch, it)).collect::<Vec<_>>().join(", ")
            }
            value => named(switch, value),
        };
        labelled((switch.name.clone(), Ink::Faint), columns - 28, (value, Ink::Plain), columns)
    };
    app.options.switches.iter().flat_map(line).collect()
}

fn moves(app: &App, columns: u16) -> Lines {
    let language = app.language;
    let Some(game) = app.game().filter(|game| !game.history.is_empty()) else {
        return paragraph(language.pick("No moves yet.", "还没有人出牌。"), columns, Ink::Faint);
    };
    // The moves would be a counter.
    if !app.state.room.settings.counter && game.turn.is_some() {
        let text = language.pick(
            "With no counter, the moves show after the hand.",
            "本桌没开记牌器，打完这局才能看。",
        );
        return paragraph(text, columns, Ink::Faint);
    }
    let mut lines = Lines::new();
    for (index, made) in game.history.iter().enumerate() {
        let last_two = &game.history[index.saturating_sub(2)..index];
        let leads = last_two.iter().all(|earlier| earlier.action.play().is_none())
            && made.action.play().is_some();
        if leads && index > 0 {
            lines.push(Vec::new());
        }
        let name = (
            app.name(app.sitter(made.seat), made.seat),
            if game.landlord == Some(made.seat) { Ink::Bad } else { Ink::Faint },
        );
        let said = words::action(&made.action, made.seat, game, index, language);
        let ink = if matches!(made.action, Action::Play(_)) { Ink::Strong } else { Ink::Faint };
        lines.extend(labelled(name, NAME, (said, ink), columns));
    }
    lines
}

pub(super) fn chat_lines(app: &App, columns: u16) -> Lines {
    let lines = app.chat.iter().flat_map(|said| {
        let name = shorten(&said.chat.player.name, NAME) + ":";
        let (indent, ink) =
            (width(&name) + 1, if said.chat.seat.is_some() { Ink::Gold } else { Ink::Faint });
        labelled((name, ink), indent, (said.chat.text.clone(), Ink::Plain), columns)
    });
    lines.collect()
}

/// The last lines that fit.
pub(super) fn tail(canvas: &mut Canvas, area: Rect, lines: &[Vec<Span>]) {
    for (row, line) in area.rows().zip(&lines[lines.len().saturating_sub(area.height.into())..]) {
        canvas.line(row, Align::Left, line);
    }
}

/// The moves, and on a server the chat, beside a table that has room for them.
pub(super) fn sidebar(canvas: &mut Canvas, app: &App, area: Rect) {
    canvas.fill(area, Ink::Panel);
    let area = inset(area, 2);
    let mut section = |area: Rect, title: &str, lines: Lines| {
        canvas.text(row(area, 1), Align::Left, title, Ink::Gold);
        tail(canvas, Rect { y: area.y + 2, height: area.height - 2, ..area }, &lines);
    };
    let chat_height = if app.is_online() { area.height * 2 / 5 } else { 0 };
    let upper = Rect { height: area.height - chat_height, ..area };
    let (title, lines) = page(app, Page::Moves, area.width);
    section(upper, title, lines);
    if chat_height > 0 {
        let lower = Rect { y: upper.bottom(), height: chat_height, ..area };
        section(lower, app.language.pick("Chat", "聊天"), chat_lines(app, area.width));
        canvas.target(lower, Target::ChatLog);
    }
}
