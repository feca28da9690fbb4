mod full_screen;
mod help;
mod session;

use std::path::PathBuf;

use anyhow::{Result, bail};
use dizhu_ai::Level;
use dizhu_rules::Language;
use dizhu_tui::Appearance;

use self::session::{Session, Setup};
use crate::fixed_deal::DealArgs;
use crate::line_mode::Console;
use crate::options::{RulesArg, one_of};
use crate::record_file::RecordFile;

const EXAMPLES: &str = "\
Examples:
  dizhu play
  dizhu play --lang zh --rules casual
  dizhu play --bots easy --hands 3 --save games.jsonl
  dizhu play --plain --counter

Type cards as you see them, such as `10 J Q K A` or `3334`; `p` passes, `h` gives a hint and `?` lists
the rest.";

/// Play against two bots in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The bot that plays after you and the one before you, or one level for both
    #[arg(long, alias = "bot", value_name = "A,B", value_delimiter = ',')]
    #[arg(default_value = Level::default().name(), value_parser = one_of(Level::ALL, Level::name))]
    bots: Vec<Level>,
    /// Stop after this many hands [default: when you quit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    hands: Option<u64>,
    /// Play line by line, as in a pipe, and not on the full screen
    #[arg(long)]
    plain: bool,
    /// Draw the full screen with ASCII only, for a terminal that garbles suits or lines
    #[arg(long)]
    ascii: bool,
    /// About how long a bot pauses on the full screen, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 800)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=60_000))]
    bot_pause: u64,
    /// Show the card counter on each of your turns in line mode too
    #[arg(long)]
    counter: bool,
    /// Fixes the deals and the bots' choices [default: shuffles from the operating system]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    deal: DealArgs,
    /// Add each finished hand to this file, one JSON record a line
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArg,
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    let (&[right, left] | &[right @ left]) = args.bots.as_slice() else {
        bail!(
            language.pick("--bots takes two bots, or one", "--bots 要给两个电脑玩家，或只给一个")
        );
    };
    let setup = Setup {
        rules: args.rules.rules,
        levels: [right, left],
        hands: args.hands,
        counter: args.counter,
        seed: args.seed,
        first_deal: args.deal.read(&args.rules.rules, language)?,
        file: args.save.as_deref().map(|path| RecordFile::extend(path, language)).transpose()?,
    };
    if args.plain || !dizhu_tui::is_capable() {
        return Session::new(setup, Console::new(language))?.run();
    }
    full_screen::run(setup, Appearance { language, ascii: args.ascii }, args.bot_pause)
}
