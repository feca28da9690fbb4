use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use dizhu_rules::{Language, Localize, Record, RecordFault};

use crate::narrate::Narrator;
use crate::options::{InLanguage, JsonArg};

const EXAMPLES: &str = "\
Examples:
  dizhu replay game.txt               Tell the game move by move
  dizhu replay games.jsonl --game 3   Only the third game of the file
  dizhu replay game.json --text       Write it as short text, to paste into a chat
  dizhu replay - --json < game.txt    Write it as JSON

Both forms of record are described in docs/records.md.";

/// Check saved games and tell them move by move, or convert them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A file of records, as JSON or as text, or `-` for standard input
    file: PathBuf,
    /// Only this game of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Print the record's text form
    #[arg(long, conflicts_with = "json")]
    text: bool,
    /// Keep the suits in the text form
    #[arg(long, requires = "text")]
    suits: bool,
    #[command(flatten)]
    output: JsonArg,
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    if args.file.as_os_str() == "-" {
        return replay(io::stdin().lock(), &args, language);
    }
    let name = || args.file.display().to_string();
    replay(File::open(&args.file).with_context(name)?, &args, language).with_context(name)
}

fn replay(source: impl Read, args: &Args, language: Language) -> Result<()> {
    let mut count = 0;
    for record in Record::read_all(source) {
        let record = record.in_language(language)?;
        count += 1;
        match args.game {
            Some(wanted) if wanted == count => return print(&record, args, language),
            Some(_) => continue,
            None if count > 1 && !args.output.json => writeln!(io::stdout())?,
            None => {}
        }
        print(&record, args, language)?;
    }
    ensure!(count > 0, RecordFault::NoRecord.localize(language));
    ensure!(
        args.game.is_none(),
        language.pick(format!("the last game is number {count}"), format!("一共只有 {count} 局"))
    );
    Ok(())
}

fn print(record: &Record, args: &Args, language: Language) -> Result<()> {
    args.output.print(record, || match (args.text, args.suits) {
        (true, true) => record.to_text_with_suits(language),
        (true, false) => record.to_text(language),
        (false, _) => Narrator::new(language).with_names(record.players()).game(record.game()),
    })
}
