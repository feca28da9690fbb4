mod text;

use std::io::{self, Write};

use anyhow::{Context, Result};
use dizhu_ai::Objective;
use dizhu_ai::review::Reviewer;
use dizhu_rules::{Language, Record, Seat};

use crate::options::{JsonArg, one_of};
use crate::progress;
use crate::record_file::RecordsArg;

const EXAMPLES: &str = "\
Examples:
  dizhu review game.txt                        Every player's errors, and the better moves
  dizhu review games.jsonl --game 3 --seat 0   One player in the third game of a file
  dizhu review game.txt --json

A decision is judged only on what its player could know. docs/review.md explains the numbers.";

/// Go over saved games: the errors, the better moves and each player's accuracy
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    records: RecordsArg,
    /// Judge only this seat: 0, 1 or 2
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=2))]
    seat: Option<u8>,
    #[command(flatten)]
    reviewer: ReviewerArgs,
    #[command(flatten)]
    output: JsonArg,
}

/// How decisions are weighed, in a review or for advice.
#[derive(clap::Args)]
pub(super) struct ReviewerArgs {
    /// Play for the best expected score, or only for the best chance of winning
    #[arg(long, default_value = "points")]
    #[arg(value_parser = one_of(&[Objective::Points, Objective::Win], objective_name))]
    objective: Objective,
    /// The work for each decision. More takes longer and leaves less noise
    #[arg(long, value_name = "N", default_value_t = Reviewer::DEFAULT_BUDGET)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Reviewer::MAX_BUDGET))]
    budget: u64,
    /// Fixes the deals of the hidden cards that are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl ReviewerArgs {
    pub(super) fn reviewer(&self) -> Reviewer {
        Reviewer::new().with_objective(self.objective).with_budget(self.budget).with_seed(self.seed)
    }
}

fn objective_name(objective: Objective) -> &'static str {
    if objective == Objective::Win { "win" } else { "points" }
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    let mut reviewer = args.reviewer.reviewer();
    if let Some(seat) = args.seat.and_then(|seat| Seat::from_index(seat.into())) {
        reviewer = reviewer.with_seat(seat);
    }
    args.records.for_each(language, |record: &Record, is_first| {
        let bar = progress::bar(0)?;
        let review = reviewer.review_while(record.game(), |progress| {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            true
        });
        drop(bar);
        let review = review.context("the review was stopped")?;
        if !is_first && !args.output.json {
            writeln!(io::stdout(), "\n{}\n", "=".repeat(72))?;
        }
        args.output.print(&review, || text::report(record, &review, language))
    })
}
