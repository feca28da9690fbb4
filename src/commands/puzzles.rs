use std::io::{self, Write};

use anyhow::Result;
use clap::value_parser;
use dizhu_ai::{Grade, Puzzle};
use serde_json::json;

use crate::options::{JsonArg, one_of};
use crate::progress;

const MAX_COUNT: i64 = 100_000;

const EXAMPLES: &str = "\
Each line has an id, a grade, your hand, the other hand and the one lead that wins.

Examples:
  dizhu puzzles --count 3 --grade hard --seed 7
  dizhu puzzles > puzzles.txt                      The 400 that come with dizhu";

/// Compose endgame puzzles that have one winning first move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many to make of each grade
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// Only this grade
    #[arg(long, value_parser = one_of(Grade::ALL, Grade::name))]
    grade: Option<Grade>,
    /// The same seed gives the same puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    output: JsonArg,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let grades = if args.grade.is_some() { args.grade.as_slice() } else { Grade::ALL };
    let bar = progress::bar(u64::from(args.count) * grades.len() as u64)?;
    if !args.output.json {
        bar.suspend(|| writeln!(io::stdout(), "{}", Puzzle::FILE_HEADER))?;
    }
    let grades = grades.iter().flat_map(|grade| (0..args.count).map(move |_| *grade));
    for (id, grade) in (1..).zip(grades) {
        let puzzle = Puzzle::compose(id, grade, args.seed);
        let endgame = puzzle.endgame();
        let hands: Vec<_> = endgame.seats().map(|seat| endgame.hand(seat)).collect();
        let value = json!({ "id": id, "grade": grade.name(), "hands": hands, "key": puzzle.key() });
        bar.suspend(|| args.output.print(&value, || puzzle.to_string()))?;
        bar.inc(1);
    }
    Ok(())
}
