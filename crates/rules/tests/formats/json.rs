use dizhu_rules::{Action, Bid, BySeat, CardSet, Event, Hand, Play, Record, Rules, Seat};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

fn assert_shape<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(
    value: T,
    shape: Value,
) {
    assert_eq!(json!(value), shape);
    assert_eq!(from_value::<T>(shape).unwrap(), value);
}

#[test]
fn values_keep_their_shapes() {
    let cards: Hand = "65444333".parse().unwrap();
    assert_shape(cards, json!("33344456"));
    assert_shape("R 10♠".parse::<CardSet>().unwrap(), json!("♠TR"));
    assert_shape(BySeat::from_fn(Seat::next), json!([1, 2, 0]));
    assert_shape(Action::Bid(Bid::TWO), json!({"bid": 2}));
    assert_shape(Action::Double(true), json!({"double": true}));
    assert_shape(Action::Open(false), json!({"open": false}));
    assert_shape(Action::Pass, json!({"cards": "", "kind": "pass"}));
    let plane = Rules::standard().classify(cards).unwrap();
    assert_shape(
        plane,
        json!({"cards": "33344456", "kind": "plane_solos", "length": 2, "rank": "3"}),
    );

    let record: Record = crate::records::JSON.parse().unwrap();
    let stakes = json!({
        "bid": 1, "robs": 2, "doubled": [false, true, false], "redoubled": true,
        "open_hand": true, "bombs": 3, "spring": null, "cap": 16,
    });
    let settlement = record.game().board().settlement().unwrap();
    assert_shape(
        settlement,
        json!({"winner": "farmers", "stakes": stakes, "scores": [-32, 16, 16]}),
    );
}

#[test]
fn plays_of_every_preset_read_back() {
    for (name, rules) in Rules::presets() {
        for hand in ["33334444555566778BR", "QQQKKKAAAA2222 6789T"] {
            for play in rules.moves(hand.parse().unwrap(), None).to_vec() {
                assert_eq!(from_value::<Play>(json!(play)).unwrap(), play, "{name}");
            }
        }
    }
}

#[test]
fn no_json_makes_an_invalid_value() {
    for play in [
        json!({"cards": "34", "kind": "pair", "length": 1, "rank": "3"}),
        json!({"cards": "33", "kind": "pair", "length": 1, "rank": "2"}),
        json!({"cards": "33", "kind": "pair", "length": 257, "rank": "3"}),
        json!({"cards": "33", "kind": "bomb"}),
        json!({"cards": "33", "kind": "pair", "bid": 1}),
        json!({"cards": "33", "kind": "pass"}),
        json!({"cards": "33"}),
    ] {
        assert!(from_value::<Action>(play.clone()).is_err(), "{play}");
    }
    assert!(from_value::<Play>(json!({"cards": "", "kind": "pass"})).is_err());
    assert!(
        from_value::<Event>(json!({"seat": 0, "cards": "3", "kind": "solo", "suited": "♠4"}))
            .is_err()
    );
    assert!(from_value::<Hand>(json!("33333")).is_err());
    assert!(from_value::<Seat>(json!(3)).is_err());
    assert!(from_value::<Bid>(json!(4)).is_err());
    assert!(from_value::<BySeat<u8>>(json!([1, 2])).is_err());
}
