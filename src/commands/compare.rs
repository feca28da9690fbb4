use anyhow::{Context, Result};
use dizhu_rules::{Language, Localize, PlayError, Reading};
use serde_json::json;

use crate::narrate;
use crate::options::{CardOptions, InLanguage, RulesArg};

const EXAMPLES: &str = "\
Examples:
  dizhu compare 3333 22
  dizhu compare '8 9 10 J Q' 34567";

/// Say whether one play beats another
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The play that is offered
    play: String,
    /// The play on the table
    over: String,
    #[command(flatten)]
    options: CardOptions,
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    let CardOptions { rules: RulesArg { rules }, notation, output } = args.options;
    let read = |text: &str, over| {
        let cards = notation.hand(text, language)?;
        Reading::default().choose(&rules, cards, over).in_language(language)
    };
    let over = read(&args.over, None).context(language.pick("the second play", "第二手牌"))?;
    let play = read(&args.play, Some(over)).context(language.pick("the first play", "第一手牌"))?;
    let beats = play.beats(over);
    output.print(&json!({ "beats": beats, "play": play, "over": over }), || {
        if !beats {
            return PlayError::DoesNotBeat { play, over }.localize(language);
        }
        let verb = language.pick(" beats ", "管得上 ");
        [play, over].map(|play| narrate::play(play, language)).join(verb)
    })
}
