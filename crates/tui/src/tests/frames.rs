//! What is drawn, at every size and with or without colour and symbols.

use crossterm::event::{MouseButton, MouseEventKind};
use dizhu_rules::Language;
use ratatui_core::layout::Rect;
use ratatui_core::style::Color;

use super::online::{chat, online, state};
use super::sitting::{Sitting, setup};
use crate::Offline;
use crate::app::Target;

/// Each screen, with each dialog over it.
fn tour(language: Language, mut look: impl FnMut(&mut Sitting)) {
    let mut visit = |sitting: &mut Sitting, routes: &[&str]| {
        for route in routes {
            sitting.window = Rect::new(0, 0, 80, 24);
            sitting.keys(route);
            look(sitting);
            sitting.app.dialog = None;
        }
    };
    let mut sitting = Sitting::offline(setup("standard"), language);
    visit(&mut sitting, &["", "3s←", "666777888tka\n", "?", "l", "m", "m2"]);
    sitting.keys("\t");
    sitting.wait();
    visit(&mut sitting, &["", "l", "q"]);
    for bots in [&["easy"][..], &["easy", "easy"]] {
        let mut sitting = online(&state(bots), language);
        for seat in [None, Some(1), Some(2)] {
            sitting.hear(&chat("Bo", seat, &language.pick("So… ", "快点吧，").repeat(40)));
        }
        visit(&mut sitting, &["", "s", "c↑", "m7"]);
    }
}

#[test]
fn no_size_breaks_a_screen_and_a_small_one_says_so() {
    let sizes = [(0, 0), (1, 1), (67, 24), (80, 21), (68, 22), (110, 22), (133, 41)];
    tour(Language::Chinese, |sitting| {
        for (width, height) in sizes {
            sitting.window = Rect::new(0, 0, width, height);
            let expected = if width < 68 || height < 22 { "窗口太小" } else { "? 帮助" };
            assert!(sitting.screen().contains(expected) || width < 2, "{}", sitting.screen());
        }
    });
}

#[test]
fn every_card_and_button_can_be_clicked_in_the_smallest_window() {
    let mut sitting = Sitting::leading("standard");
    sitting.window = Rect::new(0, 0, 68, 22);
    for keys in ["", "s"] {
        sitting.keys(keys);
        let targets = sitting.frame().targets;
        assert_eq!(
            targets.iter().filter(|(_, target)| matches!(target, Target::Card(_))).count(),
            20
        );
        assert!(
            targets
                .iter()
                .all(|(area, _)| !area.is_empty() && sitting.window.intersection(*area) == *area)
        );
    }
}

#[test]
fn ascii_has_no_other_symbol_and_no_colour_has_no_colour() {
    tour(Language::English, |sitting| {
        for colour in [true, false] {
            (sitting.app.preferences.ascii, sitting.app.preferences.colour) = (true, colour);
            assert!(sitting.screen().is_ascii(), "{}", sitting.screen());
        }
        sitting.app.preferences.ascii = false;
        let cells = sitting.frame().buffer.content;
        assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    });
}

#[test]
fn a_dialogs_sides_line_up_over_chinese_text() {
    let mut dialogs = 0;
    tour(Language::Chinese, |sitting| {
        for width in [80, 81] {
            sitting.window.width = width;
            let frame = sitting.frame();
            let Some((area, _)) =
                frame.targets.iter().find(|(_, target)| *target == Target::Dialog)
            else {
                continue;
            };
            dialogs += 1;
            for line in sitting.screen().lines().take(area.bottom().into()).skip(area.y.into()) {
                let sides = line
                    .match_indices(['│', '┌', '┐', '└', '┘'])
                    .map(|(at, _)| crate::text::width(&line[..at]));
                let sides: Vec<_> = sides.collect();
                assert_eq!(
                    (sides[0], sides[sides.len() - 1]),
                    (area.x, area.right() - 1),
                    "{line}"
                );
            }
        }
    });
    assert!(dialogs > 20);
}

#[test]
fn the_table_in_plain_ascii() {
    let mut sitting = Sitting::leading("standard");
    (sitting.app.preferences.ascii, sitting.app.preferences.colour) = (true, false);
    sitting.keys("br");
    let mut screen = sitting.screen();
    // Any bot must pass on the rocket.
    sitting.keys("\n");
    while sitting.app.game().unwrap().history.len() < 3 {
        sitting.step();
    }
    screen += &sitting.screen();
    assert!(screen.lines().eq(include_str!("table.txt").lines()), "\n{screen}");
}

#[test]
fn random_keys_and_clicks_break_nothing() {
    let keys: Vec<char> =
        "\n\n\n\n\nhhhhhpp\t⎋⎋⌫←→↑↓ 0123tjkabrsclm?yn王é\u{200d}".chars().collect();
    let mut seed = 7u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    };
    let mut sitting =
        Sitting::offline(Offline { first_deal: None, ..setup("casual") }, Language::Chinese);
    sitting.window = Rect::new(0, 0, 68, 22);
    for _ in 0..1000 {
        let place = (below(70) as u16, below(24) as u16);
        match below(12) {
            0 => sitting.drag(place, (below(70) as u16, place.1)),
            1 => sitting.mouse(MouseEventKind::Down(MouseButton::Right), place),
            2 => sitting.mouse(MouseEventKind::ScrollDown, place),
            3..6 => (0..4).for_each(|_| _ = sitting.step()),
            _ => sitting.keys(&keys[below(keys.len())].to_string()),
        }
        sitting.pause(100);
    }
    assert!(sitting.app.state.room.hands > 0, "it never got through a hand");
}
