//! What holds of every game, under any setup.

use dizhu_rules::variant::{Action, CardSet, Event, Game, Grade, Play, Seat, Variant};
use dizhu_rules::{Auction, Bid, Kind, Phase, Side};
use rand::Rng as _;
use rand::seq::IndexedRandom;

use crate::support::{Rng, any_game, any_setup, for_seeds, scores, wordless_actions};

fn for_games(cases: u64, mut case: impl FnMut(&[Game], &mut Rng)) {
    for_seeds(cases, |rng| case(&any_game(any_setup(rng), rng), rng));
}

#[test]
fn every_card_is_in_exactly_one_place() {
    for_games(100, |states, _| {
        for game in states {
            let (board, deal) = (game.board(), game.deal());
            let mut places = Vec::from_iter(board.history().iter().map(|event| event.cards));
            let all = |places: &[CardSet]| places.iter().fold(CardSet::EMPTY, |all, it| all + *it);
            assert_eq!(all(&places).pile(), board.played());
            for view in board.seats().map(|seat| game.view(seat)) {
                assert_eq!(view.cards().pile(), view.hand());
                assert_eq!(view.hand().len(), board.cards_left(view.seat()));
                assert_eq!(view.unseen() + view.hand() + board.played(), board.variant().deck());
                places.push(view.cards());
            }
            places.push(deal.aside());
            places.extend((!board.kitty_is_taken()).then_some(deal.kitty()));
            assert_eq!(all(&places), board.variant().cards());
            assert_eq!(places.iter().map(|it| it.len()).sum::<usize>(), all(&places).len());
        }
    });
}

#[test]
fn just_the_listed_actions_are_accepted_and_a_refusal_changes_nothing() {
    for_games(80, |states, rng| {
        for game in states {
            let board = game.board();
            let mover = game.turn().unwrap_or(Seat::FIRST);
            let legal = game.view(mover).actions();
            assert_eq!(game.view(board.after(mover)).actions(), []);
            assert_eq!(legal.is_empty(), game.turn().is_none());
            let loose = board.setup().with_preset("casual").unwrap().plays(board.wilds());
            let mut tried = wordless_actions();
            tried.extend(legal.choose_multiple(rng, 5));
            for seat in [mover, board.after(mover)] {
                let leads = loose.moves(game.view(seat).hand(), None).to_vec();
                tried.extend(leads.choose_multiple(rng, 8).copied().map(Action::Play));
            }
            for action in tried {
                let mut after = game.clone();
                assert_eq!(after.apply(action).is_ok(), legal.contains(&action), "{action:?}");
                assert_eq!(after != *game, legal.contains(&action), "{action:?}");
            }
        }
    });
}

#[test]
fn a_game_rewinds_to_each_earlier_state() {
    for_games(40, |states, rng| {
        let (last, step) = (states.last().unwrap(), rng.random_range(0..states.len()));
        assert_eq!(last.rewound(step), states[step]);
    });
}

#[test]
fn a_trick_runs_from_one_lead_to_the_next() {
    for_games(40, |states, _| {
        let is_lead =
            |game: &&Game| game.board().phase() == Phase::Play && game.board().to_beat().is_none();
        let board = states.last().unwrap().board();
        let leads = states.iter().filter(is_lead).map(|game| game.board().history().len());
        let starts: Vec<usize> = leads.chain([board.history().len()]).collect();
        let tricks = starts.windows(2).map(|ends| &board.history()[ends[0]..ends[1]]);
        assert_eq!(board.tricks(), Vec::from_iter(tricks));
    });
}

/// What the manual's tables say that a play multiplies the stake by.
fn factor_of(variant: Variant, play: Play) -> u64 {
    match (variant, play.kind(), play.cards().len()) {
        (Variant::FourPlayer, Kind::Rocket, _) | (Variant::FourPlayer, Kind::Bomb, 8) => 3,
        (Variant::FourPlayer, Kind::Bomb, 4 | 5) => 1,
        (Variant::DoubleWild, Kind::Rocket, _) | (Variant::DoubleWild, Kind::Bomb, 5..) => 6,
        (Variant::Wild, Kind::Rocket, _) => 4,
        (_, Kind::Bomb, _) if play.grade().is_some_and(|grade| grade != Grade::Soft) => 4,
        (_, Kind::Bomb | Kind::Rocket, _) => 2,
        _ => 1,
    }
}

/// The scores of a finished game with a landlord, worked out from its history alone.
fn naive_scores(game: &Game) -> Vec<i64> {
    let (board, history) = (game.board(), Vec::from_iter(game.history()));
    let (rules, variant, landlord) = (board.rules(), board.variant(), board.landlord().unwrap());
    let did = |seat, action| history.iter().any(|it| (it.seat, it.action) == (seat, action));
    let bid = |event: &Event| match event.action {
        Action::Bid(bid) if bid != Bid::PASS => Some(u64::from(bid.value())),
        _ => None,
    };
    let bids: Vec<u64> = history.iter().filter_map(bid).collect();
    let robs = if rules.auction == Auction::Rob { bids.len().saturating_sub(1) } else { 0 };
    let plays: Vec<_> =
        history.iter().filter_map(|it| Some((it.seat, it.action.play()?))).collect();
    let landlords = plays.iter().filter(|(seat, _)| *seat == landlord).count();
    let landlord_won = history.last().unwrap().seat == landlord;
    let is_spring = landlords == if landlord_won { plays.len() } else { 1 };

    let mut base = bids.last().copied().unwrap_or(1);
    let mut shared = u64::from(board.stakes().kitty_bonus);
    if variant == Variant::TwoPlayer {
        base += robs as u64;
    } else {
        shared <<= robs;
    }
    shared <<= u8::from(did(landlord, Action::Open(true))) + u8::from(rules.springs && is_spring);
    for (_, play) in plays.iter().filter(|_| rules.bombs_double) {
        shared *= factor_of(variant, *play);
    }
    let secret = |seat| {
        let factor = |event: &Event| match event.action {
            Action::Factor(factor) if event.seat == seat => Some(u64::from(factor.value())),
            _ => None,
        };
        history.iter().find_map(factor).unwrap_or(1)
    };
    let mut scores = vec![0; board.seats().len()];
    for farmer in board.seats().filter(|seat| *seat != landlord) {
        let mut multiplier = shared * secret(farmer) * secret(landlord);
        if did(farmer, Action::Double(true)) {
            multiplier *= if did(landlord, Action::Double(true)) { 4 } else { 2 };
        }
        let payment = (base * multiplier.min(rules.cap.map_or(u32::MAX, u32::from).into())) as i64;
        scores[farmer.index()] = if landlord_won { -payment } else { payment };
        scores[landlord.index()] -= scores[farmer.index()];
    }
    scores
}

#[test]
fn a_game_ends_when_a_seat_has_no_cards_to_go_and_pays_as_the_manual_says() {
    let mut causes = std::collections::HashSet::new();
    for_games(500, |states, _| {
        let (game, earlier) = states.split_last().unwrap();
        for board in earlier.iter().map(Game::board) {
            assert!(board.settlement().is_none());
            assert!(board.seats().all(|seat| board.cards_to_go(seat) > 0));
        }
        let (board, settlement) = (game.board(), game.board().settlement().unwrap());
        let winner = board.seats().find(|seat| board.cards_to_go(*seat) == 0);
        assert_eq!(settlement.winner, winner.and_then(|seat| board.side(seat)));
        let Some(landlord) = board.landlord() else {
            return assert!(scores(game).iter().all(|score| *score == 0));
        };
        assert_eq!(scores(game), naive_scores(game), "{}", game.record());
        assert_eq!(settlement.scores[landlord] > 0, settlement.winner == Some(Side::Landlord));

        let stakes = settlement.stakes;
        let product = stakes.causes().iter().fold(1, |all, it| it.factor.saturating_mul(all));
        assert_eq!(stakes.multiplier(), product.min(stakes.cap.map_or(u32::MAX, u32::from)));
        causes.extend(stakes.causes().iter().map(|cause| cause.kind));
    });
    assert_eq!(causes.len(), dizhu_rules::variant::CauseKind::ALL.len());
}
