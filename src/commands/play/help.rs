//! What `?` prints in line mode.

use dizhu_rules::Language;

const HELP_ENGLISH: &str = "\
The landlord plays against two farmers, and the side that first empties a hand wins. Answer a play
with a higher one of the same kind and length, or with a bomb, or pass.
Low to high: 3 4 5 6 7 8 9 10 J Q K A 2, then B and R, the small and the big joker.
Plays: 3 | 33 | 333 | 333 4 | 333 44 | 34567 | 334455 | 333444 | 333444 5 6 | 3333 4 5 | 3333 | BR

  3334, 10 j q k a  Play cards, in any order, with spaces or without
  p                 Pass
  h                 A hint: Enter takes it, and h gives the next
  c                 The card counter: what you have not seen
  g                 Your hand in groups
  s                 The running score
  record            The last finished hand, to copy and share
  quit              Leave";

const HELP_CHINESE: &str = "\
地主对两个农民，哪一方先有人出完牌就获胜。跟牌要出同样牌型、同样张数且更大的牌，或者出炸弹，也可以不出。
从小到大：3 4 5 6 7 8 9 10 J Q K A 2 小王（B） 大王（R）
牌型：3 | 33 | 333 | 333 4 | 333 44 | 34567 | 334455 | 333444 | 333444 5 6 | 3333 4 5 | 3333 | BR

  3334、10 j q k a  出牌，顺序、空格随意
  p 或 不出         不出
  h 或 提示         提示：按回车照着出，再输 h 换一个
  c 或 记牌         记牌器：还没见过的牌
  g 或 理牌         按牌型整理手牌
  s 或 积分         累计积分
  record 或 牌谱    上一局的牌谱，可以复制分享
  quit 或 退出      退出";

pub(super) fn help(language: Language) -> &'static str {
    language.pick(HELP_ENGLISH, HELP_CHINESE)
}
