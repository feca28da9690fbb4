//! Lays out the Chinese help. clap's own layout has English labels, and counts a Chinese character
//! as one column.

use clap::{Arg, Command};

use super::pages::{HEADINGS, LISTED_ONLY, Line, PAGES, Page, SHARED};
use crate::columns::table;

/// The command and those under it, each with its Chinese page if it has one.
pub(super) fn translate(mut root: Command) -> Command {
    // Building adds `help`, `--help` and the global options.
    root.build();
    let root = with_page(root.mut_subcommands(|command| match about(command.get_name()) {
        Some(about) => command.about(about),
        None => command,
    }));
    root.mut_subcommands(with_page)
}

fn page(command: &Command) -> Option<&'static Page> {
    PAGES.iter().find(|page| page.command == command.get_name())
}

fn about(name: &str) -> Option<&'static str> {
    let paged = PAGES.iter().map(|page| (page.command, page.about));
    paged.chain(LISTED_ONLY.iter().copied()).find_map(|(it, about)| (it == name).then_some(about))
}

fn key(arg: &Arg) -> &str {
    arg.get_long().unwrap_or(arg.get_id().as_str())
}

fn line(page: &Page, arg: &Arg) -> Option<&'static Line> {
    page.lines.iter().chain(SHARED).find(|(name, ..)| *name == key(arg))
}

fn with_page(command: Command) -> Command {
    let Some(page) = page(&command) else { return command };
    // The names go on the arguments themselves, so that a usage error has them too.
    let command = command.mut_args(|arg| match line(page, &arg) {
        Some(&(_, "", words)) => arg.help(words),
        Some(&(_, value, words)) => arg.help(words).value_name(value),
        None => arg,
    });
    let short = text(&command, page, |arg| !arg.is_hide_short_help_set());
    let long = text(&command, page, |_| true);
    command.help_template("{before-help}").before_help(short).before_long_help(long)
}

fn text(command: &Command, page: &Page, is_wanted: fn(&Arg) -> bool) -> String {
    let name = command.get_bin_name().unwrap_or(command.get_name());
    let operands: String = command.get_positionals().map(|arg| format!(" {arg}")).collect();
    let operands = if command.has_subcommands() { " [命令]" } else { &operands };
    let mut parts = vec![page.about.to_owned(), format!("用法：{name} [选项]{operands}")];

    let listed = |command: &Command| {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        vec![format!("  {}", command.get_name()), about]
    };
    let mut sections = vec![("命令", command.get_subcommands().map(listed).collect::<Vec<_>>())];
    let mut args: Vec<_> =
        command.get_arguments().filter(|arg| !arg.is_hide_set() && is_wanted(arg)).collect();
    args.sort_by_key(|arg| (!arg.is_positional(), arg.get_help_heading().is_some()));
    for arg in args {
        match sections.iter_mut().find(|(title, _)| *title == heading(arg)) {
            Some((_, section)) => section.extend(rows(arg)),
            None => sections.push((heading(arg), rows(arg))),
        }
    }
    sections.retain(|(_, rows)| !rows.is_empty());
    parts.extend(sections.iter().map(|(title, rows)| format!("{title}：\n{}", table(rows, 2))));
    parts.push(format!("示例：{}", page.examples));
    parts.join("\n\n")
}

fn heading(arg: &Arg) -> &str {
    match arg.get_help_heading() {
        Some(english) => HEADINGS.iter().find(|it| it.0 == english).map_or(english, |it| it.1),
        None if arg.is_positional() => "参数",
        None => "选项",
    }
}

fn rows(arg: &Arg) -> Vec<Vec<String>> {
    let mut words = arg.get_help().map(ToString::to_string).unwrap_or_default();
    if arg.get_action().takes_values() {
        if let Some(default) = arg.get_default_values().first() {
            words += &format!("（默认 {}）", default.display());
        }
        let choices = arg.get_possible_values();
        let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
        if !arg.is_hide_possible_values_set() && !choices.iter().all(|it| words.contains(it)) {
            words += &format!("\n可选：{}", choices.join("、"));
        }
    }
    let short = arg.get_short().map(|short| format!("-{short}, ")).unwrap_or_default();
    let mut label = Some(format!("  {short}{arg}"));
    words.lines().map(|line| vec![label.take().unwrap_or_default(), line.to_owned()]).collect()
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::Cli;

    /// Each page, with its command in English.
    fn paged() -> Vec<(&'static Page, Command)> {
        let mut root = Cli::command();
        root.build();
        let commands = root.get_subcommands().chain([&root]);
        commands.filter_map(|command| Some((page(command)?, command.clone()))).collect()
    }

    #[test]
    fn every_command_is_listed_and_those_for_players_and_hosts_have_a_page() {
        for command in Cli::command().get_subcommands() {
            assert!(about(command.get_name()).is_some(), "{command}");
        }
        let names: Vec<_> = paged().iter().map(|(page, _)| page.command).collect();
        assert_eq!(names.len(), PAGES.len(), "a page has no command");
        for name in ["dizhu", "serve", "play", "join", "advise", "review", "solve", "replay"] {
            assert!(names.contains(&name), "{name}");
        }
    }

    #[test]
    fn every_flag_has_its_line_with_the_numbers_of_the_english() {
        for (page, command) in paged() {
            for arg in command.get_arguments() {
                let (_, value, words) =
                    line(page, arg).unwrap_or_else(|| panic!("{command} {arg} has no line"));
                assert_eq!(!value.is_empty(), arg.get_action().takes_values(), "{command} {arg}");
                assert!(!heading(arg).is_ascii(), "{command} {arg} has an English heading");
                let english = arg.get_help().unwrap().to_string();
                for number in english.split(|symbol: char| !symbol.is_ascii_digit()) {
                    assert!(words.contains(number), "{command} {arg} lacks {number}");
                }
            }
        }
    }

    #[test]
    fn no_line_outlives_its_flag() {
        let has = |command: &Command, name| command.get_arguments().any(|arg| key(arg) == name);
        let paged = paged();
        for (page, command) in &paged {
            for (name, ..) in page.lines {
                assert!(has(command, *name), "{command} has no {name}");
            }
        }
        for (name, ..) in SHARED {
            assert!(paged.iter().any(|(_, command)| has(command, *name)), "nothing has {name}");
        }
    }

    #[test]
    fn the_rules_line_names_every_preset() {
        let (.., words) = SHARED.iter().find(|(name, ..)| *name == "rules").unwrap();
        for name in dizhu_rules::variant::Setup::preset_names() {
            assert!(words.contains(name), "{name}");
        }
    }
}
