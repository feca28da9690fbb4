//! libFuzzer around the target that `DIZHU_FUZZ` names. `fuzz/run` builds and starts it.

#![no_main]

use std::sync::LazyLock;

use dizhu_fuzz::{TARGETS, Target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("DIZHU_FUZZ").expect("DIZHU_FUZZ names a target");
    TARGETS.iter().find(|(known, _)| *known == name).expect("no target has that name").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
