use dizhu::Level;

use crate::json;

#[test]
fn every_level_has_a_speed_and_the_signature_does_not_depend_on_the_time() {
    let [first, second] = ["bench --millis 1", "bench --millis 3"].map(json);
    assert_eq!(first["signature"].as_str().unwrap().len(), 16);
    assert_eq!(first["signature"], second["signature"]);
    for level in Level::ALL {
        assert!(first["per_second"][format!("{level}_decisions")].as_f64().unwrap() > 0.0);
    }
}
