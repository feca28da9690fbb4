use dizhu::Level;

use crate::json;

#[test]
fn every_level_has_a_speed_and_the_bots_signature_does_not_depend_on_the_time() {
    let [first, second] = ["bench --millis 1", "bench --millis 3"].map(json);
    assert_eq!(first["signature"].as_str().unwrap().len(), 16);
    assert_eq!(first["signature"], second["signature"]);
    for level in Level::ALL {
        assert!(first["per_second"][format!("{level}_decisions")].as_f64().unwrap() > 0.0);
    }
}

/// No rewrite of the referee, the move generator or a bot may change this. Only a mended rule may.
#[test]
fn the_referee_has_its_released_signature() {
    assert_eq!(json("bench --millis 1")["referee_signature"], "c44dcd44ad6940c4");
}
