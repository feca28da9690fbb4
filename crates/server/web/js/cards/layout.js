// Where each card of a hand lies. Lengths are pixels, or fractions of a card where they are below 1.

/** @import { Card } from "../net/protocol.js" */

const ASPECT = 1.4;
/** The room above the cards for a selected one to rise into. */
const LIFT = 0.14;
/** How much of the back row shows above the front one. */
const ROW_STEP = 0.66;
const WIDEST_STEP = 0.48;
/** The gap between two combinations, in steps. */
const GAP = 0.25;
/** A box at least this many times as wide as it is high takes the hand in one row. */
const WIDE = 3.6;
const ONE_ROW_CARDS = 10;
const LONGEST_ROW = 12;

/**
 * Breaks the hand in two between groups, as near its middle as they allow.
 * @param {Card[][]} groups
 */
function twoRows(groups) {
  const cards = groups.flat();
  const longer = (/** @type {number} */ cut) => {
    const back = groups.slice(0, cut).flat().length;
    return Math.max(back, cards.length - back);
  };
  const cut = [...groups.keys()].reduce((best, cut) => (longer(cut) < longer(best) ? cut : best));
  if (longer(cut) <= LONGEST_ROW) return [groups.slice(0, cut), groups.slice(cut)];
  const back = new Set(cards.slice(0, cards.length >> 1));
  return [true, false].map((inBack) =>
    groups
      .map((group) => group.filter((card) => back.has(card) === inBack))
      .filter((group) => group.length > 0),
  );
}

/**
 * @param {Card[][]} groups
 * @param {{ width: number, height: number }} box
 * @param {boolean} gaps whether to set the groups apart
 */
export function layOutHand(groups, { width, height }, gaps) {
  const wide = width >= height * WIDE;
  const rows = wide || groups.flat().length <= ONE_ROW_CARDS ? [groups] : twoRows(groups);
  const cardHeight = height / (1 + LIFT + (wide ? 0 : ROW_STEP));
  const cardWidth = cardHeight / ASPECT;

  const offsets = rows.map((row) =>
    row
      .flatMap((group, index) => group.map((card) => ({ card, gap: gaps ? index * GAP : 0 })))
      .map(({ card, gap }, index) => ({ card, steps: index + gap })),
  );
  const spans = offsets.map((row) => Math.max(0, ...row.map(({ steps }) => steps)));
  const step = Math.min(cardWidth * WIDEST_STEP, (width - cardWidth) / Math.max(1, ...spans));

  const places = offsets.flatMap((row, index) => {
    const left = (width - cardWidth - step * (spans[index] ?? 0)) / 2;
    const y = height - cardHeight * (1 + (rows.length - 1 - index) * ROW_STEP);
    return row.map(({ card, steps }) => ({ card, x: left + steps * step, y }));
  });
  return { places, cardWidth, lift: cardHeight * LIFT };
}

/**
 * The card that a swipe has reached. A finger drifts, so the swipe keeps to the row where it began
 * until it is well inside the other.
 * @param {ReturnType<typeof layOutHand>} layout
 * @param {Card} start
 * @param {{ x: number, y: number }} point
 */
export function cardReached({ places, cardWidth }, start, { x, y }) {
  const height = cardWidth * ASPECT;
  const own = places.find(({ card }) => card === start)?.y ?? 0;
  const other = places.find((place) => place.y !== own)?.y ?? own;
  const depth = (y - other) / height;
  const crossed = other < own ? depth > -LIFT && depth < ROW_STEP / 2 : depth > ROW_STEP / 2;
  const row = places.filter((place) => place.y === (crossed ? other : own));
  return (row.filter((place) => place.x <= x).pop() ?? row[0])?.card;
}
