use std::collections::BTreeSet;

use dizhu_rules::{Auction, Rules, RulesError};
use proptest::prelude::*;
use serde_json::json;

#[test]
fn a_preset_is_written_as_its_name() {
    for (name, rules) in Rules::presets() {
        assert_eq!(rules.to_string(), name);
        assert_eq!(name.parse(), Ok(rules));
    }
}

#[test]
fn changes_follow_the_nearest_preset() {
    let mut rules = Rules::standard();
    (rules.both_jokers, rules.cap) = (true, 16.try_into().ok());
    assert_eq!(rules.to_string(), "standard,both_jokers=true,cap=16");
    for text in ["Standard， both-jokers = yes，cap＝１６", "both_jokers,cap=16,"] {
        assert_eq!(text.parse(), Ok(rules), "{text}");
    }
    assert_eq!(
        "standard,solo_copies=1,auction=open".parse::<Rules>().unwrap().to_string(),
        "pagat"
    );
}

#[test]
fn an_object_changes_its_preset() {
    let mut rules = Rules::casual();
    rules.auction = Auction::Call;
    assert_eq!(Rules::from_json(&json!({"auction": "call", "preset": "casual"})), Ok(rules));
    assert_eq!(Rules::from_json(&json!({})), Ok(Rules::standard()));
    assert_eq!(Rules::from_json(&json!(7)), Err(RulesError::NotRules));
}

#[test]
fn an_error_names_its_switch() {
    for (switch, value) in [
        ("cap", json!(0)),
        ("cap", json!(-1)),
        ("solo_copies", json!(5)),
        ("banned", json!(["solo"])),
        ("springs", json!("maybe")),
        ("auction", json!("dutch")),
        ("sprigs", json!(true)),
    ] {
        let in_text = format!("casual,{switch}={}", value.to_string().replace(['"', '[', ']'], ""));
        for error in [
            Rules::from_json(&json!({ switch: value })).unwrap_err(),
            in_text.parse::<Rules>().unwrap_err(),
        ] {
            assert!(error.to_string().contains(&format!("switch `{switch}`")), "{error}");
        }
    }
    assert_eq!("officail".parse::<Rules>(), Err(RulesError::UnknownPreset("officail".into())));
}

#[test]
fn every_field_of_the_rules_is_a_switch() {
    let fields = format!("{:#?}", Rules::standard());
    let fields = fields.lines().filter_map(|line| Some(line.trim().split_once(':')?.0));
    let switches = json!(Rules::standard());
    let switches = switches.as_object().unwrap().keys().map(String::as_str);
    assert_eq!(switches.collect::<BTreeSet<_>>(), fields.collect());
}

const SWITCH: &str = ",(solo_copies=[1-4]|quad_chain_kickers=[0-2]|cap=(none|[1-9][0-9]?)\
    |auction=(points|open|rob|call|none)|banned=(none|pair|bomb\\+rocket)\
    |(both_jokers|adjacent_trio|twin_pairs|body_kicker|draw_first_bidder|forced_landlord|springs\
    |bombs_double|doubling|open_hand)=(true|false))";

pub(crate) fn any_rules() -> impl Strategy<Value = Rules> {
    let text = format!("(standard|casual|openspiel|botzone2)({SWITCH}){{0,8}}");
    prop::string::string_regex(&text).unwrap().prop_map(|text| text.parse().unwrap())
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn both_forms_read_back(rules in any_rules()) {
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        prop_assert_eq!(Rules::from_json(&json!(rules)), Ok(rules));
    }

    #[test]
    fn any_text_is_rules_or_a_printable_error(text in "(casual|cap|banned|[,=+0-9-]|(?s).){0,8}") {
        if let Err(error) = text.parse::<Rules>() {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
