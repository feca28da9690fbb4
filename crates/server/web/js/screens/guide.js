/** @import { Children } from "../lib/preact.js" */
import { Fan } from "../cards/card.js";
import { RANKS, sampleCards } from "../cards/deck.js";
import { h } from "../lib/preact.js";
import { kindName } from "../state/options.js";
import { guides } from "../text/guide.js";
import { capitalized, language, t } from "../text/index.js";
import { Avatar } from "../widgets/avatar.js";
import { Page, Panel } from "../widgets/page.js";

const EXAMPLES = {
  solo: "K",
  pair: "99",
  trio: "777",
  trio_solo: "8883",
  trio_pair: "QQQ55",
  straight: "6789TJ",
  pair_chain: "445566",
  plane: "999TTT",
  plane_solos: "JJJQQQ37",
  four_solos: "555538",
  bomb: "AAAA",
  rocket: "RB",
};

/** @param {string} ranks */
const fan = (ranks) => h(Fan, { cards: sampleCards(ranks) });

/**
 * @param {{ title: string, text: string[] }} words
 * @param {Children} [picture]
 */
const chapter = ({ title, text }, picture) =>
  h(
    "section",
    { class: "stack" },
    h("h2", null, title),
    picture,
    text.map((line) => h("p", null, line)),
  );

/** @param {string[][]} pairs */
const glossary = (pairs) =>
  h(
    "dl",
    { class: "glossary" },
    pairs.map(([term, meaning]) => [h("dt", null, term), h("dd", null, meaning)]),
  );

export function Guide() {
  const guide = guides[language];
  const face = (/** @type {string} */ name, /** @type {"landlord" | "farmer"} */ hat) =>
    h(
      "figure",
      null,
      h(Avatar, { who: { player: { id: name, name, rating: 0 } }, hat }),
      h("figcaption", null, t.seat[hat]),
    );
  const plays = Object.entries(EXAMPLES).map(([kind, ranks]) =>
    h(
      "li",
      null,
      fan(ranks),
      h("strong", null, capitalized(kindName(kind))),
      h("small", null, guide.kinds[/** @type {keyof typeof EXAMPLES} */ (kind)]),
    ),
  );
  return h(
    "div",
    { class: "guide-text" },
    chapter(
      guide.goal,
      h(
        "div",
        { class: "sides" },
        face("tiger", "landlord"),
        h("b", null, "VS"),
        face("panda", "farmer"),
        face("rabbit", "farmer"),
      ),
    ),
    chapter(guide.order, h(Fan, { cards: sampleCards(RANKS).reverse(), tile: true })),
    chapter(guide.auction),
    chapter(guide.bidding, fan("R22A")),
    chapter(
      guide.turns,
      h(
        "div",
        { class: "sides" },
        fan("88"),
        h("b", null, "<"),
        fan("KK"),
        h("b", null, "<"),
        fan("3333"),
      ),
    ),
    chapter(guide.plays, h("ul", { class: "plays" }, plays)),
    chapter(guide.score),
    glossary(guide.doublings),
    chapter(guide.touch),
    h("div", { class: "keys stack" }, h("h2", null, guide.keyboard), glossary(guide.keys)),
  );
}

export const GuidePage = () =>
  h(Page, { name: "guide", title: t.guide.title }, h(Panel, null, h(Guide, null)));
