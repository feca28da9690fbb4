//! The same sitting as line mode's, in the full-screen client.

use std::io::{self, Write};

use anyhow::Result;
use dizhu_rules::Record;
use dizhu_tui::{Appearance, Offline};

use super::session::Setup;
use crate::options::InLanguage;
use crate::record_file;

pub(super) fn run(setup: Setup, appearance: Appearance, bot_pause: u64) -> Result<()> {
    let Setup { rules, levels: bots, hands, seed, first_deal, mut file, .. } = setup;
    let keep = move |record: Record| {
        let line = record_file::line(record.game(), record.players());
        let written = file.as_mut().map_or(Ok(()), |file| file.write(&line));
        written.map_err(|error| io::Error::other(format!("{error:#}")))
    };
    let offline = Offline { rules, bots, hands, seed, first_deal, bot_pause };
    let parting = dizhu_tui::play(offline, appearance, keep).in_language(appearance.language)?;
    Ok(writeln!(io::stdout(), "{parting}")?)
}
