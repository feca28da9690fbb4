//! People who do things at random, at a table that is restarted at random.

use dizhu_rules::Rules;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::sitting::Sitting;

const CROWD: [&str; 4] = ["ann", "bob", "cat", "dan"];

fn any_command(sitting: &Sitting, id: &str, rng: &mut impl Rng) -> Value {
    let (state, seat) = (sitting.state(id), rng.random_range(0..3));
    if let Some(action) = state["me"]["actions"].as_array().unwrap().choose(rng) {
        return json!({"type": "act", "turn": state["game"]["turn"]["number"], "action": action});
    }
    match rng.random_range(0..20) {
        0 => json!({"type": "stand"}),
        1 => json!({"type": "clear", "seat": seat}),
        2..5 => json!({"type": "sit", "seat": seat}),
        5..8 => json!({"type": "bot", "seat": seat, "level": "random"}),
        8..12 => json!({"type": "autoplay", "on": rng.random::<bool>()}),
        _ => json!({"type": "ready", "ready": true}),
    }
}

#[test]
fn whatever_people_do_every_hand_ends_and_is_settled_once() {
    for (seed, (preset, _)) in Rules::presets().enumerate() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        let mut sitting = Sitting::new(json!({"settings": {"rules": preset, "clock": 10}}));
        let mut online = vec!["ann"];
        for _ in 0..400 {
            let id = *CROWD.choose(&mut rng).unwrap();
            match rng.random_range(0..40) {
                0 => {
                    let games = |it: &Sitting| {
                        CROWD.map(|id| {
                            (it.state(id)["me"]["cards"].take(), it.game()["history"].take())
                        })
                    };
                    let before = games(&sitting);
                    sitting.restart();
                    assert_eq!(games(&sitting), before);
                    online.clear();
                }
                1..8 => sitting.wait(rng.random_range(0..40_000)),
                _ if !online.contains(&id) => {
                    sitting.arrive(id, rng.random());
                    online.push(id);
                }
                8..10 => {
                    sitting.depart(id);
                    online.retain(|other| *other != id);
                }
                _ => {
                    let command = any_command(&sitting, id, &mut rng);
                    let outcome = sitting.ask(id, command.clone());
                    assert!(command["type"] != "act" || outcome.is_ok(), "{command}: {outcome:?}");
                }
            }
            assert_eq!(sitting.stored, sitting.table.save(), "a change was not stored");
        }
        online.into_iter().for_each(|id| sitting.depart(id));
        sitting.wait(25 * 3_600_000);
        assert!(sitting.closed, "{preset}: the table is stuck");
        let mut ids: Vec<_> = sitting.finished.iter().map(|game| game.id()).collect();
        ids.dedup();
        assert!(!ids.is_empty(), "{preset}: no game was played");
        assert_eq!(
            json!([ids.len(), sitting.finished.len()]),
            json!(vec![&sitting.state("ann")["room"]["hands"]; 2])
        );
    }
}
