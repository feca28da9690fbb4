//! The `--deal` option.

use anyhow::{Context, Result, bail, ensure};
use dizhu_rules::{Auction, BySeat, Cards, Deal, Hand, Language, Rank, Rules, Seat};

use crate::options::{InLanguage, seat};

#[derive(clap::Args)]
pub(crate) struct DealArgs {
    /// Fix the cards: the hands of seats 0, 1 and 2, with `/` between them
    #[arg(long, value_name = "HANDS", num_args = 1..)]
    deal: Vec<String>,
    /// The kitty of --deal, which may also follow the hands [default: the cards left over]
    #[arg(long, value_name = "CARDS", requires = "deal")]
    kitty: Option<String>,
    /// Who bids first in --deal
    #[arg(long, value_name = "SEAT", requires = "deal", default_value = "0", value_parser = seat())]
    first_bidder: Seat,
}

impl DealArgs {
    /// The deal, if one was given.
    pub(crate) fn read(&self, rules: &Rules, language: Language) -> Result<Option<Deal>> {
        let is_drawn = rules.draw_first_bidder && rules.auction != Auction::None;
        ensure!(
            is_drawn || self.first_bidder == Seat::FIRST,
            language.pick(
                "under these rules seat 0 always starts: --first-bidder needs an auction and draw_first_bidder",
                "这套规则总是 0 号位先：--first-bidder 需要规则里有叫地主和 draw_first_bidder",
            )
        );
        (!self.deal.is_empty()).then(|| self.parse(language).context("--deal")).transpose()
    }

    fn parse(&self, language: Language) -> Result<Deal> {
        let text = self.deal.join(" ");
        let groups = groups(&text).into_iter().chain(self.kitty.as_deref());
        let groups: Vec<Cards> =
            groups.map(str::parse).collect::<Result<_, _>>().in_language(language)?;
        let (hands, kitty) = match *groups {
            [a, b, c] if self.kitty.is_none() => ([a, b, c], None),
            [a, b, c, kitty] => ([a, b, c], Some(kitty)),
            _ => bail!(language.pick(
                "give three hands with / between them, and the kitty at most once",
                "请给出三家的手牌，用 / 隔开；底牌最多给一次",
            )),
        };
        let hands = BySeat::from_fn(|seat| hands[seat.index()]);
        let kitty = match kitty {
            Some(kitty) => kitty,
            None => {
                let rest = hands.values().fold(Hand::DECK, |rest, cards| rest - cards.hand());
                // With a card too many in the hands, any three of the rest let the library name it.
                let three: String = rest.iter().take(3).map(Rank::symbol).collect();
                three.parse().in_language(language)?
            }
        };
        Deal::from_cards(hands, kitty, self.first_bidder).in_language(language)
    }
}

/// Splits at slashes or bars, and failing those at commas and spaces.
fn groups(text: &str) -> Vec<&str> {
    const BARS: [char; 4] = ['/', '|', '／', '｜'];
    let has_bars = text.contains(BARS);
    let divides = |symbol: char| match has_bars {
        true => BARS.contains(&symbol),
        false => symbol.is_whitespace() || [',', '，'].contains(&symbol),
    };
    text.split(divides).filter(|group| !group.trim().is_empty()).collect()
}
