use anyhow::Result;
use dizhu_rules::Language;
use serde_json::json;

use crate::narrate;
use crate::options::{CardOptions, InLanguage, RulesArg};

const EXAMPLES: &str = "\
Examples:
  dizhu classify 333444 5 6
  dizhu classify 555666777888 --rules casual

Cards that are no play are a failure, with the reason.";

/// Say what play some cards are, in every reading
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The cards, in any order: 3 to 10, J, Q, K, A, 2, and B and R for the jokers
    #[arg(required = true)]
    cards: Vec<String>,
    #[command(flatten)]
    options: CardOptions,
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    let CardOptions { rules: RulesArg { rules }, notation, output } = args.options;
    let cards = notation.hand(&args.cards.join(" "), language)?;
    let preferred = rules.classify(cards);
    let readings = rules.readings(cards);
    match preferred {
        Ok(_) => {
            output
                .print(&json!({ "readings": readings }), || narrate::plays(&readings, language))?;
        }
        Err(reason) if output.json => {
            output.print(&json!({ "readings": [], "reason": reason.to_string() }), String::new)?;
        }
        Err(_) => {}
    }
    preferred.map(drop).in_language(language)
}
