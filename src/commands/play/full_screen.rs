//! The same sitting as line mode's, in the full-screen client.

use std::io::{self, Write};

use anyhow::{Result, bail};
use dizhu_rules::{Language, Record, Rules};
use dizhu_tui::{Appearance, Offline};

use super::session::Sitting;
use crate::options::InLanguage;
use crate::setup::Misfit;

/// The rules, if the full screen can show such a game.
pub(super) fn rules(sitting: &Sitting, language: Language) -> Result<Rules> {
    let Some(rules) = sitting.dealer.setup.classic() else {
        bail!(Misfit::new(language.pick(
            "the full screen shows only the classic game, shuffled and with no house option: add --plain to play this one",
            "全屏界面只支持不带附加规则、正常洗牌的经典玩法：请加上 --plain 来玩这一种",
        )));
    };
    Ok(rules)
}

pub(super) fn run(sitting: Sitting, appearance: Appearance, bot_pause: u64) -> Result<()> {
    let rules = rules(&sitting, appearance.language)?;
    let Sitting { dealer, levels, hands, seed, mut file, .. } = sitting;
    let keep = move |record: Record| {
        let line = record.to_json() + "\n";
        let written = file.as_mut().map_or(Ok(()), |file| file.write(&line));
        written.map_err(|error| io::Error::other(format!("{error:#}")))
    };
    let first_deal = dealer.fixed.and_then(|deal| deal.classic());
    let bots = [levels[0], levels[1]];
    let offline = Offline { rules, bots, hands, seed, first_deal, bot_pause };
    let parting = dizhu_tui::play(offline, appearance, keep).in_language(appearance.language)?;
    Ok(writeln!(io::stdout(), "{parting}")?)
}
