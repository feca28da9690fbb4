mod batches;
mod games;
mod tally;

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Result, ensure};
use dizhu_ai::Level;
use dizhu_rules::Language;
use dizhu_rules::narrate::Narrator;
use dizhu_rules::variant::BySeat;
use serde_json::json;

use self::batches::Plan;
use self::games::Games;
use self::tally::{Outcome, Tally};
use crate::columns::thousands;
use crate::fixed_deal::DealArgs;
use crate::options::{JsonArg, levels, one_of};
use crate::record_file::{self, RecordFile};
use crate::series::SeriesArgs;
use crate::setup::{self, WildSetupArgs};
use crate::{interrupt, progress};

const MAX_GAMES: u64 = 1_000_000_000;

const EXAMPLES: &str = "\
Examples:
  dizhu simulate --seed 7
  dizhu simulate --bots normal,easy,easy --games 10000 --save games.jsonl
  dizhu simulate --variant four_player --dealing clumped --bots normal
  dizhu simulate --deal 5555666777888QKA2/33339TJQQQKKKAAA2/4444678999TTTJJJ2 --kitty 2BR

One game is shown move by move, and more as statistics. A seed gives the same output and the same
saved file on any number of threads.";

/// Let bots play whole games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The bots from seat 0 on, or one for every seat
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', default_value = Level::default().name())]
    #[arg(value_parser = one_of(Level::ALL, Level::name))]
    bots: Vec<Level>,
    /// How many games, up to a billion. A deal that all pass counts as one
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    game: WildSetupArgs,
    #[command(flatten)]
    output: JsonArg,
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    let (setup, wilds) = args.game.resolve(language)?;
    let (variant, seed) = (setup.variant(), args.series.seed()?);
    let levels = levels(&args.bots, variant.seats().len(), &setup, language)?;
    let mut series = Games::new(args.deal.dealer(setup, wilds, language)?, &levels, seed);
    let file = args.series.create_file(language)?;
    let players = BySeat::from_fn(variant, |seat| levels[seat.index()].name().to_owned());
    let seed_line = language.pick(format!("Seed: {seed}"), format!("种子：{seed}"));
    let report = |tally: &Tally| {
        let mut report = json!({ "seed": seed, "rules": null, "bots": players, "results": tally });
        setup::describe(&setup, &mut report);
        report
    };

    if args.games == 1 {
        let game = series.play(0)?;
        file.map_or(Ok(()), |mut file| file.write(&record_file::line(&game, &players)))?;
        let mut tally = Tally::new(variant);
        tally.count(Outcome::of(game.board()));
        let mut report = report(&tally);
        report["record"] = json!(game.record().with_players(players.clone()));
        let names = BySeat::from_fn(variant, |seat| format!("{} {seat}", players[seat]));
        let narrator = Narrator::new(variant, language).with_names(&names);
        return args.output.print(&report, || format!("{seed_line}\n{}", narrator.game(&game)));
    }

    let plan = Plan {
        games: args.games,
        threads: args.series.threads().get() as u64,
        players: file.is_some().then_some(&players),
    };
    let started = Instant::now();
    let tally = play_all(&plan, &series, file)?;
    let seconds = started.elapsed().as_secs_f64();
    args.output
        .print(&report(&tally), || format!("{seed_line}\n{}", tally.text(&players, language)))?;
    if !args.output.json {
        // The speed goes apart from the results, which a seed fixes to the byte.
        let rate = thousands((tally.games as f64 / seconds) as u64);
        let speed = language.pick(
            format!("{seconds:.2} s, {rate} games a second"),
            format!("用时 {seconds:.2} 秒，每秒 {rate} 局"),
        );
        writeln!(io::stderr(), "\n{speed}")?;
    }
    ensure!(
        tally.games == args.games,
        language.pick("interrupted before the last game", "模拟未完成就被中断")
    );
    Ok(())
}

/// Plays the games behind a progress bar. Ctrl-C stops it between two batches.
fn play_all(plan: &Plan, series: &Games, mut file: Option<RecordFile>) -> Result<Tally> {
    let (stop, bar) = (interrupt::flag()?, progress::bar(plan.games)?);
    let mut tally = series.empty_batch().tally;
    plan.run(series, |batch| {
        tally.add(&batch.tally);
        bar.set_position(tally.games);
        file.as_mut().map_or(Ok(()), |file| file.write(&batch.records))?;
        Ok(if stop.load(Relaxed) { Break(()) } else { Continue(()) })
    })?;
    Ok(tally)
}
