use std::io;

use anyhow::Result;
use dizhu_ai::Level;
use dizhu_engine::botzone::Player;

use crate::options::one_of;

const EXAMPLES: &str = r#"Examples:
  echo '{"requests": [{"own": [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16], "bid": []}], "responses": []}' | dizhu botzone
  dizhu arena "botzone:dizhu botzone --keep-running" normal --rules botzone2"#;

/// Play a turn of Botzone's FightTheLandlord or FightTheLandlord2
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Ask to keep running, and read each later turn as a bare request
    #[arg(long)]
    keep_running: bool,
    /// Who decides
    #[arg(long, default_value = "hard", value_parser = one_of(Level::ALL, Level::name))]
    bot: Level,
    /// Fixes the bot's random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut player = Player::new(args.bot);
    (player.seed, player.keeps_running) = (args.seed, args.keep_running);
    Ok(player.serve(io::stdin().lock(), io::stdout().lock())?)
}
