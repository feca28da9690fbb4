/** @import { Occupant, Seat } from "../net/protocol.js" */
import { h } from "../lib/preact.js";

/** Each face, and the nicknames that ask for it. */
const FACES = Object.entries({
  panda: /panda|熊猫/i,
  tiger: /tiger|虎/i,
  rabbit: /rabbit|兔/i,
  pig: /\bpig|猪/i,
  fox: /fox|狐/i,
  ox: /\box\b|牛/i,
  otter: /\botter|獭/i,
  crane: /crane|鹤/i,
  magpie: /magpie|鹊/i,
  koi: /\bkoi|鲤/i,
});
const COLOURS = ["#3f8fb5", "#7a67b8", "#3f9c78", "#c9577a", "#5673c2", "#2f8f93", "#8a9a3b"];
const BOT_COLOUR = "#4b6378";

/** @param {string} text */
const hash = (text) => [...text].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 1_000_003, 7);

/**
 * @param {Seat} seat
 * @param {Seat | null} landlord
 */
export function roleOf(seat, landlord) {
  if (landlord === null) return undefined;
  return seat === landlord ? "landlord" : "farmer";
}

/**
 * A player's face, which their nickname or else their id decides, under the hat of their role.
 * @param {{ who: Partial<Occupant> | null | undefined, hat?: "landlord" | "farmer" }} props
 */
export function Avatar({ who, hat }) {
  const seed = hash(who?.player?.id ?? "");
  const named = FACES.find(([, names]) => names.test(who?.player?.name ?? ""));
  const face = who?.player ? (named ?? FACES[seed % FACES.length])?.[0] : who?.bot && "bot";
  const colour = who?.player ? COLOURS[seed % COLOURS.length] : BOT_COLOUR;
  return h(
    "svg",
    { class: face ? "avatar" : "avatar vacant", viewBox: "0 0 64 64", "aria-hidden": true },
    h("circle", { cx: 32, cy: 32, r: 31, fill: colour }),
    face && h("use", { href: `#face-${face}` }),
    hat && h("g", { class: "hat" }, h("use", { href: `#hat-${hat}` })),
  );
}
