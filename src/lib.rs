//! Dou Dizhu (斗地主): the rules and the bots.

pub use dizhu_ai as ai;
pub use dizhu_rules as rules;
