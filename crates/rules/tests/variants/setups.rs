//! Variants, dealings and switches, as text and as JSON.

use dizhu_rules::variant::{Dealing, House, Setup, Variant};
use dizhu_rules::{Auction, Rules, RulesError};
use serde_json::json;

use crate::support::{any_setup, for_seeds, setup};

#[test]
fn each_variant_has_its_own_rules() {
    for (variant, dealing, rules) in [
        (Variant::Classic, Dealing::Fair, "standard"),
        (Variant::Classic, Dealing::Clumped, "standard,cap=64"),
        (Variant::Wild, Dealing::Fair, "casual"),
        (Variant::DoubleWild, Dealing::Fair, "casual,cap=256"),
        (Variant::DoubleWild, Dealing::Clumped, "casual,cap=64"),
        (Variant::TwoPlayer, Dealing::Fair, "casual,doubling=false,open_hand=false"),
        (Variant::FourPlayer, Dealing::Fair, "standard"),
    ] {
        assert_eq!(Setup::new(variant, dealing).rules_text(), rules);
    }
    assert_eq!(
        setup("classic competition"),
        setup("classic standard,doubling,kitty_after_doubling")
    );
    assert_eq!(setup("two_player standard").rules().auction, Auction::Rob);
    assert!(!setup("wild secret_doubling").rules().doubling);
}

#[test]
fn any_setup_reads_back_from_its_text_and_its_json() {
    for_seeds(300, |rng| {
        let setup = any_setup(rng);
        let own = Setup::new(setup.variant(), setup.dealing());
        assert_eq!(own.with_rules(&setup.rules_text()), Ok(setup));
        assert_eq!(own.with(*setup.rules(), *setup.house()), Ok(setup));
        assert_eq!(serde_json::from_value::<Setup>(json!(setup)).unwrap(), setup);
        let bare = setup.without_auction();
        assert_eq!(own.with(*bare.rules(), *bare.house()), Ok(bare));
    });
}

#[test]
fn every_preset_fits_every_variant() {
    for own in Variant::ALL.iter().map(|variant| Setup::new(*variant, Dealing::Fair)) {
        for name in Setup::preset_names() {
            assert_eq!(own.with_rules(name).ok(), own.with_preset(name), "{name} in {own:?}");
        }
    }
}

#[test]
fn a_switch_with_no_meaning_is_refused_by_name() {
    let kickers = "solo_copies both_jokers adjacent_trio twin_pairs body_kicker quad_chain_kickers";
    for (variant, switches) in [
        (Variant::Classic, "handicap bomb_limits".into()),
        (Variant::Wild, "handicap bomb_limits".into()),
        (Variant::DoubleWild, "handicap bomb_limits".into()),
        (Variant::TwoPlayer, "bomb_limits".into()),
        (Variant::FourPlayer, format!("{kickers} kitty_bonus handicap")),
    ] {
        let own = Setup::new(variant, Dealing::Fair);
        for name in switches.split(' ') {
            for refusal in
                [own.with_rules(&format!("{name}=0")), own.with_rules_json(&json!({name: 0}))]
            {
                let Err(RulesError::NoMeaning { switch, .. }) = refusal else { panic!("{name}") };
                assert_eq!(switch, name);
            }
        }
        assert_eq!(own.switches().count() + switches.split(' ').count(), 21);
    }
    let mut house = House::default();
    house.bomb_limits = true;
    let refusal = RulesError::NoMeaning { switch: "bomb_limits", variant: Variant::Classic };
    assert_eq!(Setup::default().with(Rules::standard(), house), Err(refusal));
}

#[test]
fn switches_that_do_not_go_together_are_refused_by_name() {
    for (variant, rules, switch) in [
        ("two_player", "auction=points", "auction"),
        ("classic", "forced_bid,auction=none", "forced_bid"),
        ("classic", "kitty_after_doubling", "kitty_after_doubling"),
        ("four_player", "bomb_limits,auction=rob", "bomb_limits"),
    ] {
        assert_eq!(setup(variant).with_rules(rules), Err(RulesError::Conflict(switch)));
    }
}

#[test]
fn the_classic_rules_take_no_house_option() {
    assert_eq!("competition".parse::<Rules>(), Err(RulesError::NotClassic("kitty_after_doubling")));
    assert_eq!("casual,forced_bid".parse::<Rules>(), Err(RulesError::NotClassic("forced_bid")));
    assert_eq!(setup("classic forced_bid").classic(), None);
    assert_eq!(Setup::new(Variant::Classic, Dealing::Clumped).classic(), None);
}

#[test]
fn names_read_as_people_type_them() {
    for (variant, names) in [
        (Variant::Classic, "classic, 经典"),
        (Variant::Wild, "Wild, wild cards, 癞子, 赖子斗地主"),
        (Variant::DoubleWild, "double_wild, Double-Wild, 天地癩子"),
        (Variant::TwoPlayer, "two player, ２人, 二人斗地主"),
        (Variant::FourPlayer, "four_player, 4 players, 四人两副"),
    ] {
        for name in names.split(',') {
            assert_eq!(name.parse(), Ok(variant), "{name}");
        }
    }
    for name in ["clumped", "No-Shuffle", "不洗牌"] {
        assert_eq!(name.parse(), Ok(Dealing::Clumped), "{name}");
    }
    assert!("".parse::<Variant>().is_err() && "".parse::<Dealing>().is_err());
}

#[test]
fn json_may_leave_out_any_field_but_not_misspell_one() {
    let read = |json| serde_json::from_value::<Setup>(json).map_err(|error| error.to_string());
    assert_eq!(read(json!({})), Ok(Setup::default()));
    assert_eq!(read(json!({"variant": "two_player"})), Ok(setup("two_player")));
    assert_eq!(read(json!({"variant": "wild", "rules": {"cap": 8}})), Ok(setup("wild cap=8")));
    assert!(read(json!({"varient": "wild"})).unwrap_err().contains("unknown field `varient`"));
    assert!(read(json!({"dealing": "x"})).unwrap_err().contains("not one of fair, clumped"));
}
