use anyhow::{Context, Result};
use dizhu_rules::Language;
use serde_json::json;

use crate::narrate;
use crate::options::{CardOptions, InLanguage, RulesArg};

const EXAMPLES: &str = "\
Examples:
  dizhu moves 33344567
  dizhu moves 3455667BR --over 44";

/// List the plays in a hand, or those that beat a play
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The hand
    #[arg(required = true)]
    hand: Vec<String>,
    /// The play to beat
    #[arg(long, value_name = "CARDS")]
    over: Option<String>,
    #[command(flatten)]
    options: CardOptions,
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    let CardOptions { rules: RulesArg { rules }, notation, output } = args.options;
    let hand = notation.hand(&args.hand.join(" "), language)?;
    let read = |text| rules.classify(notation.hand(text, language)?).in_language(language);
    let over = args.over.as_deref().map(read).transpose().context("--over")?;
    let mut moves = rules.moves(hand, over).to_vec();
    moves.sort_by_key(|play| (play.kind(), play.length(), play.rank(), play.cards()));
    output.print(&json!({ "moves": moves }), || match moves.is_empty() {
        true => language.pick("no play", "没有能出的牌").into(),
        false => narrate::plays(&moves, language),
    })
}
