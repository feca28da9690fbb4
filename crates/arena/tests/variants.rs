//! Matches in the variants.

use std::sync::atomic::AtomicBool;

use dizhu_arena::variant::{Match, Played};
use dizhu_arena::{Player, Report};
use dizhu_rules::Phase;
use dizhu_rules::variant::{Dealing, Setup, Variant};

fn setup(variant: Variant, rules: &str) -> Setup {
    let own = Setup::new(variant, Dealing::Fair);
    if rules.is_empty() { own } else { own.with_rules(rules).unwrap() }
}

fn player(text: &str) -> Player {
    text.parse().unwrap()
}

fn play(setup: Setup, deals: u64, first: &Player, second: &Player) -> (Report, Vec<Played>) {
    let mut contest = Match::new(setup);
    contest.deals = deals;
    let mut games = Vec::new();
    let keep = |deal: &[Played]| games.extend_from_slice(deal);
    let report = contest.play_watched(first, second, &AtomicBool::new(false), keep).unwrap();
    (report, games)
}

#[test]
fn a_bot_against_itself_comes_out_exactly_even_in_every_game() {
    for &variant in Variant::ALL {
        for &dealing in Dealing::ALL {
            let setup = Setup::new(variant, dealing).with_rules("app").unwrap();
            for bot in ["random", "easy:snapshot", "easy:blind"].map(player) {
                let (report, _) = play(setup, 2, &bot, &bot);
                let (wp, adp) = (report.overall.wp, report.overall.adp);
                assert_eq!([wp.mean, wp.margin, adp.mean, adp.margin], [0.5, 0.0, 0.0, 0.0]);
                assert_eq!(report.players[0].forfeits.first, None, "{setup:?}");
            }
        }
    }
}

#[test]
fn each_player_has_each_seat_alone_once() {
    let [a, b] = ["a", "b"].map(|name| player("random").named(name));
    for (variant, rules, seatings) in [
        (Variant::TwoPlayer, "", "ab ba"),
        (Variant::TwoPlayer, "auction=none", "ab ba"),
        (Variant::Wild, "", "abb baa bab aba bba aab"),
        (Variant::FourPlayer, "", "abbb baaa babb abaa bbab aaba bbba aaab"),
        (Variant::FourPlayer, "auction=none", "abbb baaa"),
    ] {
        let (_, games) = play(setup(variant, rules), 1, &a, &b);
        let seating = |played: &Played| played.names.values().cloned().collect::<String>();
        assert_eq!(games.iter().map(seating).collect::<Vec<_>>().join(" "), seatings);
        assert!(games.iter().all(|played| played.game.deal() == games[0].game.deal()));
    }
}

#[test]
fn a_forfeit_costs_what_the_landlord_stands_to_lose() {
    // Both take the last action, which is the highest bid, a rob or a fourfold stake.
    let eager = |forfeits: bool| {
        Player::from_variant_policy("eager", move |view, _| {
            if forfeits && view.board().phase() == Phase::Play {
                return Err("no idea".into());
            }
            Ok(*view.actions().last().unwrap())
        })
    };
    for (variant, rules, loss) in [
        (Variant::TwoPlayer, "", 5),
        (Variant::FourPlayer, "", 3 * 3),
        (Variant::Classic, "secret_doubling", 2 * 3 * 4 * 4),
    ] {
        let (report, games) = play(setup(variant, rules), 1, &eager(true), &eager(false));
        assert_eq!(report.players[0].forfeits.illegal, report.overall.games);
        let at_once = |played: &&Played| played.game.board().played().is_empty();
        let scores: Vec<_> = games.iter().filter(at_once).map(Played::score).collect();
        assert_eq!(scores, vec![-loss; games.len() / 2], "{variant}");
    }
}

#[test]
fn a_player_of_the_classic_game_is_refused_in_another() {
    let classic = Player::from_policy("mine", |view, _| Ok(view.actions()[0]));
    for (entrant, cause) in [
        (classic, "`mine` plays only the classic game"),
        (player("botzone:true"), "Botzone's games"),
    ] {
        for setup in
            [setup(Variant::Wild, "botzone"), setup(Variant::Classic, "botzone,kitty_bonus")]
        {
            let error = Match::new(setup).play(&player("easy"), &entrant).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
