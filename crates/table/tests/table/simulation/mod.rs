//! People who do things at random, over a bad network, at a table whose server, database and bots
//! all fail. `DIZHU_SEEDS=10000 cargo test -p dizhu-table simulation` runs it for longer.

mod audit;
mod world;

use dizhu_rules::Rules;

use self::world::World;

const STEPS: usize = 500;

#[test]
fn whatever_goes_wrong_every_hand_ends_and_is_settled_once() {
    let seeds = std::env::var("DIZHU_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    let presets: Vec<_> = Rules::presets().map(|(name, _)| name).collect();
    let mut seen = std::collections::BTreeMap::<_, usize>::new();
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut world = World::new(seed as u64, presets[seed % presets.len()]);
        (0..STEPS).for_each(|_| world.step());
        world.wind_down();
        world.seen.into_iter().for_each(|what| *seen.entry(what).or_default() += 1);
    }
    println!("{seen:?}");
    let faults = ["dropped", "doubled", "reordered", "stale", "timeout", "restart", "unstored"];
    for what in faults.iter().chain(&["unannounced", "bot failed", "acted", "settled"]) {
        assert!(seen.contains_key(what), "the simulation never reached {what:?}");
    }
}
