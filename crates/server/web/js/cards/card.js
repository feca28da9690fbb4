/** @import { Card } from "../net/protocol.js" */
import { classes, h } from "../lib/preact.js";
import { language } from "../text/index.js";
import { ranksName } from "../text/narrate.js";
import { isRed, rankOf, suitOf } from "./deck.js";

/**
 * @param {string} id
 * @param {string} [transform]
 * @param {string} [className]
 */
const draw = (id, transform, className) =>
  h("use", { href: `#${id}`, transform, class: className });

/**
 * The rank over the suit, which is all that shows of a card in a fan.
 * @param {Card} card
 * @param {boolean} tile
 */
function index(card, tile) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  if (suit) {
    return [
      draw(`rank-${rank}`, undefined, "card-rank"),
      draw(`suit-${suit}`, "translate(0 37)", "card-suit"),
    ];
  }
  const spelled = language === "en" && !tile;
  return draw(spelled ? "index-joker" : `index-${rank}-${language}`, undefined, "card-rank");
}

/** @param {Card} card */
function picture(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  if ("JQKBR".includes(rank))
    return draw(`court-${rank}`, "translate(30 41) scale(.95)", "card-court");
  if (rank !== "A") return draw(`suit-${suit}`, "translate(50 88) scale(1.8)", "card-suit");
  return [
    draw("ace-wreath", "translate(71.5 110) scale(.72)"),
    draw(`suit-${suit}`, "translate(57.1 95.4) scale(1.2)", "card-suit"),
  ];
}

/**
 * A card, as wide as `--card`. With no `card` it shows its back; a `tile` is only the index, large.
 * @param {{ card?: Card, tile?: boolean }} props
 */
export function CardFace({ card, tile = false }) {
  const svg = {
    class: classes("card", tile && "tile", card !== undefined && isRed(card) && "red"),
    viewBox: "0 0 100 140",
    "aria-hidden": true,
  };
  if (card === undefined) return h("svg", svg, draw("card-back"));
  const transform = tile ? "translate(26 9) scale(2)" : "translate(7.5 8)";
  return h("svg", svg, tile || picture(card), h("g", { transform }, index(card, tile)));
}

/**
 * Cards that lie face up: overlapping, or side by side as tiles.
 * @param {{ cards: Card[], tile?: boolean, class?: string }} props
 */
export function Fan({ cards, tile, class: className }) {
  return h(
    "div",
    {
      class: classes(tile ? "tiles" : "fan", className),
      role: "img",
      "aria-label": ranksName(cards),
    },
    cards.map((card) => h(CardFace, { key: card, card, tile })),
  );
}

/**
 * Cards that lie face down.
 * @param {{ count: number, label: string, tile?: boolean }} props
 */
export function Backs({ count, label, tile }) {
  return h(
    "div",
    { class: tile ? "tiles" : "fan backs", role: "img", "aria-label": label },
    Array.from({ length: count }, () => h(CardFace, { tile })),
  );
}
