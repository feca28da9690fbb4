//! The `dizhu` command: arguments and wiring.

mod columns;
mod commands;
mod environment;
mod fixed_deal;
mod help;
mod interrupt;
mod line_mode;
mod narrate;
mod options;
mod progress;
mod record_file;
mod series;

use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};
use dizhu_rules::printable;

use crate::commands::{Command, serve};
use crate::options::LanguageArg;

/// The exit code of a command line that cannot be understood, as clap has it.
const USAGE: u8 = 2;

/// Dou Dizhu (斗地主): exact rules, strong bots and a game to play
#[derive(Parser)]
#[command(name = "dizhu", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    server: serve::Options,
}

fn main() -> ExitCode {
    let cli = match parse() {
        Ok(cli) => cli,
        Err(error) => return explain_usage(&error),
    };
    let language = cli.language.resolve();
    let outcome = match cli.command {
        None => serve::run_with_browser(cli.server, language),
        Some(command) if cli.server == serve::Options::default() => command.run(language),
        Some(_) => {
            let message = "server options go with no command, or after `serve`";
            return explain_usage(&Cli::command().error(ErrorKind::ArgumentConflict, message));
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&format!("{}{error:#}", language.pick("error: ", "错误：")));
            ExitCode::FAILURE
        }
    }
}

fn parse() -> Result<Cli, clap::Error> {
    let mut command = help::front_page(Cli::command(), LanguageArg::peek().resolve());
    let matches = command.try_get_matches_from_mut(env::args_os())?;
    let arguments = environment::arguments(&command, &matches)?;
    Cli::from_arg_matches(&command.try_get_matches_from(arguments)?)
}

/// Prints help, the version or a usage error, which may quote an argument.
fn explain_usage(error: &clap::Error) -> ExitCode {
    let is_plain = |argument: &str| printable(argument) == argument;
    if !error.use_stderr() || env::args_os().all(|argument| is_plain(&argument.to_string_lossy())) {
        // With the output closed there is nobody left to tell.
        let _ = error.print();
    } else {
        complain(&error.render().to_string());
    }
    if error.use_stderr() { ExitCode::from(USAGE) } else { ExitCode::SUCCESS }
}

/// Whether the reader went away, as `head` does once it has enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn complain(message: &str) {
    for line in message.lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}
