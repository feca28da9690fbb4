use std::io::{self, Write};

use anyhow::Result;
use dizhu_rules::{Language, Record};

use crate::narrate::Narrator;
use crate::options::JsonArg;
use crate::record_file::RecordsArg;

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
    #[command(flatten)]
    records: RecordsArg,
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
    args.records.for_each(language, |record, is_first| {
        if !is_first && !args.output.json {
            writeln!(io::stdout())?;
        }
        print(record, &args, language)
    })
}

fn print(record: &Record, args: &Args, language: Language) -> Result<()> {
    args.output.print(record, || match (args.text, args.suits) {
        (true, true) => record.to_text_with_suits(language),
        (true, false) => record.to_text(language),
        (false, _) => Narrator::new(language).with_names(record.players()).game(record.game()),
    })
}
