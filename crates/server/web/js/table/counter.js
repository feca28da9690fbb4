import { RANKS } from "../cards/deck.js";
import { classes, h } from "../lib/preact.js";
import { t } from "../text/index.js";
import { rankName } from "../text/narrate.js";

const HIGHEST_FIRST = [...RANKS].reverse();

/**
 * How many cards of each rank the other two players may still hold.
 * @param {{ unseen: Record<string, number> }} props
 */
export function Counter({ unseen }) {
  const column = (/** @type {string} */ rank) => {
    const count = unseen[rank] ?? 0;
    const joker = rank === "B" || rank === "R";
    return h(
      "li",
      {
        class: classes(count === 0 && "gone", count === 4 && "all", rank === "R" && "big"),
        "aria-label": `${rankName(rank)}: ${count}`,
      },
      h("span", { "aria-hidden": true }, joker ? t.table.counterJoker[rank] : rankName(rank)),
      h("b", { "aria-hidden": true }, count),
    );
  };
  return h("ul", { class: "counter", "aria-label": t.setup.counter }, HIGHEST_FIRST.map(column));
}
