//! Matches between built-in bots.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};

use dizhu_arena::{Match, Played, Player, Report, Verdict};
use dizhu_rules::{Action, Phase, Rules};

fn contest(rules: Rules, deals: u64) -> Match {
    let mut contest = Match::new(rules);
    contest.deals = deals;
    contest
}

fn player(text: &str) -> Player {
    text.parse().unwrap()
}

/// The report with its timings cleared, and every game.
fn play(contest: Match, first: &str, second: &str) -> (Report, Vec<Played>) {
    let (mut games, stop) = (Vec::new(), AtomicBool::new(false));
    let keep = |deal: &[Played]| games.extend_from_slice(deal);
    let mut report = contest.play_watched(&player(first), &player(second), &stop, keep).unwrap();
    report.players.iter_mut().for_each(|player| player.seconds_per_decision = 0.0);
    (report, games)
}

#[test]
fn a_bot_against_itself_comes_out_exactly_even() {
    for (name, rules) in Rules::presets() {
        for bot in ["random", "normal"] {
            let (report, _) = play(contest(rules, 12), bot, bot);
            let (wp, adp) = (report.overall.wp, report.overall.adp);
            assert_eq!([wp.mean, wp.margin, adp.mean, adp.margin], [0.5, 0.0, 0.0, 0.0], "{name}");
            assert_eq!(report.landlord.adp.mean, -report.farmer.adp.mean);
        }
    }
}

#[test]
fn swapping_the_players_mirrors_the_result() {
    let contest = contest(Rules::casual(), 30);
    let (ours, theirs) = (play(contest, "easy", "random").0, play(contest, "random", "easy").0);
    assert!(ours.overall.adp.mean > 0.0);
    assert_eq!(ours.overall.adp.mean, -theirs.overall.adp.mean);
    assert_eq!(ours.landlord.adp.mean, -theirs.farmer.adp.mean);
    assert_eq!(ours.overall.games, 6 * 30);
}

#[test]
fn the_report_adds_up_the_games() {
    let (report, games) = play(contest(Rules::douzero(), 50), "normal", "easy");
    let landlord_score = |played: &Played| {
        let board = played.game.board();
        board.settlement().unwrap().scores[board.landlord().unwrap()]
    };
    let first: Vec<_> = games.iter().step_by(2).map(landlord_score).collect();
    let second: Vec<_> = games[1..].iter().step_by(2).map(landlord_score).collect();
    assert!(games.chunks(2).all(|twins| twins[0].game.deal() == twins[1].game.deal()));
    assert_eq!(report.landlord.wp.mean, first.iter().filter(|s| **s > 0).count() as f64 / 50.0);
    assert_eq!(report.farmer.wp.mean, second.iter().filter(|s| **s < 0).count() as f64 / 50.0);
    let total = first.iter().sum::<i64>() - second.iter().sum::<i64>();
    assert_eq!(report.overall.adp.mean, total as f64 / 100.0);
}

#[test]
fn threads_change_neither_the_games_nor_where_the_test_stops() {
    let mut contest = contest(Rules::standard(), 5000);
    contest.sprt = Some("wp:0.5:0.51".parse().unwrap());
    let results = [1, 2, 7].map(|threads| {
        contest.threads = NonZero::new(threads).unwrap();
        let (report, games) = play(contest, "easy", "random");
        (report, games.into_iter().map(|played| played.game).collect::<Vec<_>>())
    });
    assert!(results.iter().all(|result| *result == results[0]));
    let (report, _) = &results[0];
    assert!(report.deals < 5000 && report.sprt.unwrap().verdict == Verdict::High);
    contest.seed = 1;
    assert_ne!(play(contest, "easy", "random").0, *report);
}

#[test]
fn the_test_can_find_no_gain_or_run_out_of_deals() {
    for (deals, verdict) in [(5000, Verdict::Low), (10, Verdict::Undecided)] {
        let mut contest = contest(Rules::douzero(), deals);
        contest.sprt = Some("adp:0:0.1".parse().unwrap());
        assert_eq!(play(contest, "random", "random").0.sprt.unwrap().verdict, verdict);
    }
}

#[test]
fn a_stopped_match_reports_the_deals_so_far() {
    let (stop, mut deals, random) = (AtomicBool::new(false), 0, player("random"));
    let report =
        contest(Rules::standard(), Match::MAX_DEALS).play_watched(&random, &random, &stop, |_| {
            deals += 1;
            stop.store(deals == 5, Ordering::Relaxed);
        });
    assert_eq!(report.unwrap().deals, 5);
}

#[test]
fn a_player_can_bid_as_one_bot_and_play_as_another() {
    let actions = |bot, phase| -> Vec<Vec<Action>> {
        let rules = if phase == Phase::Play { Rules::douzero() } else { Rules::standard() };
        let in_phase = |played: Played| {
            let actions = played.game.board().history().iter().map(|event| event.action);
            actions.filter(|action| action.phase() == phase).collect()
        };
        play(contest(rules, 5), bot, bot).1.into_iter().map(in_phase).collect()
    };
    assert_eq!(actions("random+normal", Phase::Auction), actions("random", Phase::Auction));
    assert_ne!(actions("random+normal", Phase::Auction), actions("normal", Phase::Auction));
    assert_eq!(actions("random+normal", Phase::Play), actions("normal", Phase::Play));
}

#[test]
fn a_bot_that_is_told_less_plays_differently_and_legally() {
    for (less, more) in [("normal:snapshot", "normal"), ("normal:blind", "normal:snapshot")] {
        let (report, _) = play(contest(Rules::casual(), 100), less, more);
        assert!(report.overall.adp.margin > 0.0, "{less}");
        assert_eq!(report.players[0].forfeits.total(), 0);
    }
}

#[test]
fn a_round_robin_ranks_the_rule_bots() {
    let players = ["easy", "random", "normal"].map(player);
    let stop = AtomicBool::new(false);
    let standings = contest(Rules::douzero(), 200).round_robin(&players, &stop, |_| {}).unwrap();
    let ratings = &standings.ratings;
    assert_eq!(ratings.iter().map(|r| &r.name).collect::<Vec<_>>(), ["normal", "easy", "random"]);
    assert!(ratings.iter().map(|rating| rating.elo.mean).sum::<f64>().abs() < 1e-9);
    let [lost, won] = [1, 2].map(|index| standings.matches[index].overall.wp.mean);
    assert!((ratings[0].wp.mean - (2.0 - lost - won) / 2.0).abs() < 1e-9);
    let elo = |wp: f64| 400.0 * (1.0 / wp - 1.0).log10();
    assert!((ratings[0].elo.mean - (elo(lost) + elo(won)) / 3.0).abs() < 1e-9);
}

#[test]
fn a_wrong_player_is_explained() {
    for (text, cause) in [
        ("genius", "`genius` is not a bot (random, easy, normal"),
        ("normal:fast", "`fast` is not an option"),
        ("normal+genius", "`genius` is not a bot"),
        ("hard:500", "only master takes one"),
        ("master:0", "`0` is not a budget"),
        ("master:5k", "`5k` is not a budget"),
        ("master:Cargo.toml", "cannot use `Cargo.toml` as weights"),
        ("master:lost.safetensors", "`lost.safetensors` is not a bot"),
        ("exec:", "needs a command"),
        ("exec:sh -c 'oops", "quotes closed"),
    ] {
        let error = text.parse::<Player>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for text in [
        " Normal:WIN:blind ",
        "easy + normal:win",
        "easy+exec:g++ -v",
        "exec:a+b:win",
        "normal+master:500:win",
    ] {
        assert_eq!(player(text).name(), text.trim());
    }
}

#[test]
fn a_condition_past_its_limit_is_refused_by_name() {
    let refusal = |change: fn(&mut Match)| {
        let mut contest = contest(Rules::douzero(), 2);
        change(&mut contest);
        contest.play(&player("random"), &player("random")).unwrap_err().to_string()
    };
    assert_eq!(refusal(|it| it.deals = Match::MAX_DEALS + 1), "`deals` is past its limit");
    assert_eq!(refusal(|it| it.threads = NonZero::<usize>::MAX), "`threads` is past its limit");
    assert_eq!(refusal(|it| it.timeout = 2 * Match::MAX_TIMEOUT), "`timeout` is past its limit");
}
