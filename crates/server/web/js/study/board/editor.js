/** @import { Seat } from "../../net/protocol.js" */
/** @import { Setup } from "./setup.js" */
import { copiesOf, KITTY_SIZE, RANKS, rankOf, rankOfKey, sampleCards } from "../../cards/deck.js";
import { classes, h, useState } from "../../lib/preact.js";
import { call } from "../../net/http.js";
import { report } from "../../state/toast.js";
import { t } from "../../text/index.js";
import { s } from "../../text/study.js";
import { Button } from "../../widgets/button.js";
import { segmented } from "../../widgets/fields.js";
import { Page } from "../../widgets/page.js";
import { Prompt } from "../../widgets/prompt.js";
import { useKeys } from "../keys.js";
import { Row, Strip } from "../spread.js";
import { Keypad } from "./keypad.js";
import { PlayRules, seatName, seatsOf, sitter } from "./parts.js";
import { openHands, requestFor } from "./setup.js";

const MOST_HELD = 20;

/** @typedef {Seat | "over" | "seen" | "kitty"} Tray a place that takes cards */

/** @param {string} ranks */
const highestFirst = (ranks) =>
  [...ranks]
    .filter((rank) => RANKS.includes(rank))
    .sort((a, b) => RANKS.indexOf(b) - RANKS.indexOf(a))
    .join("");

/** @param {{ setup: Setup, onChange: (setup: Setup) => void, onDone: () => void }} props */
export function Editor({ setup, onChange, onDone }) {
  const { mode, counts } = setup;
  const [chosen, choose] = useState(/** @type {Tray} */ (0));
  const [typing, setTyping] = useState(false);
  /** @type {Tray[]} */
  const trays = [...openHands(setup).keys(), "over"];
  if (mode === "hidden") trays.push("seen", "kitty");
  const active = trays.includes(chosen) ? chosen : 0;

  const change = (/** @type {Partial<Setup>} */ fields) => onChange({ ...setup, ...fields });
  const held = (/** @type {Tray} */ tray) =>
    (typeof tray === "number" ? setup.hands[tray] : setup[tray]) ?? "";
  const put = (/** @type {string} */ ranks) => {
    if (active === "over") change({ over: ranks, reading: "" });
    else if (typeof active === "string") change({ [active]: ranks });
    else change({ hands: setup.hands.map((hand, seat) => (seat === active ? ranks : hand)) });
  };
  // The kitty's cards are in the other trays too, so it counts against a deck of its own.
  const used =
    active === "kitty"
      ? setup.kitty
      : trays
          .filter((it) => it !== "kitty")
          .map(held)
          .join("");
  const full = active === "kitty" && used.length >= KITTY_SIZE;
  const left = (/** @type {string} */ rank) =>
    full ? 0 : copiesOf(rank) - [...used].filter((it) => it === rank).length;
  const add = (/** @type {string} */ rank) => left(rank) > 0 && put(held(active) + rank);
  const erase = () => put(held(active).slice(0, -1));
  const type = async (/** @type {string} */ text) => {
    /** @type {{ ranks: string }} */
    const { ranks } = await call("POST", "/cards", { body: { text } });
    put(ranks);
  };
  const ready = !openHands(setup).includes("");
  const finish = () =>
    call("POST", "/positions", { body: requestFor(setup, []) }).then(onDone, report);

  useKeys((key) => {
    const rank = rankOfKey(key);
    const step = { ARROWDOWN: 1, ARROWUP: trays.length - 1 }[key];
    if (rank) add(rank);
    else if (step) choose(trays[(trays.indexOf(active) + step) % trays.length] ?? 0);
    else if (key === "BACKSPACE") erase();
    else if (key === "ENTER" && ready) finish();
    else return false;
  });

  const nameOf = (/** @type {Tray} */ tray) =>
    typeof tray === "number" ? seatName(setup, tray) : s.board[tray];
  const tray = (/** @type {Tray} */ which) => {
    const cards = sampleCards(highestFirst(held(which)));
    // A tap chooses the tray, and in the chosen one takes a card back.
    const onClick = (/** @type {MouseEvent} */ { target }) => {
      const place = target instanceof Element ? target.closest(".strip > span") : null;
      const card =
        cards[[...(place?.parentElement?.children ?? [])].indexOf(/** @type {Element} */ (place))];
      if (which === active && card !== undefined) put(held(which).replace(rankOf(card), ""));
      choose(which);
    };
    return h(
      "button",
      {
        type: "button",
        class: "tray",
        "data-tray": which,
        "aria-pressed": which === active,
        onClick,
      },
      h("span", { class: "unseen" }, nameOf(which)),
      cards.length > 0
        ? h(Strip, { cards })
        : h("small", null, s.board.empty[which] ?? s.board.emptyHand),
    );
  };
  const counter = (/** @type {Seat} */ seat) => {
    const count = counts[seat - 1] ?? 0;
    const button = (/** @type {"minus" | "plus"} */ icon, /** @type {number} */ to) =>
      h(Button, {
        icon,
        label: s.board[icon],
        command: icon,
        disabled: to < 1 || (to > MOST_HELD && to > count),
        onClick: () =>
          change({ counts: counts.map((old, place) => (place === seat - 1 ? to : old)) }),
      });
    return h(
      "div",
      { class: "row" },
      h(Strip, { cards: Math.min(count, MOST_HELD), class: "grow" }),
      button("minus", count - 1),
      button("plus", count + 1),
    );
  };
  const row = (/** @type {Seat} */ seat) => {
    const open = trays.includes(seat);
    const count = open ? held(seat).length : (counts[seat - 1] ?? 0);
    const tags = h("small", null, s.board.cards(count), seat === 0 && ` · ${s.board.toMove}`);
    const crown = () => change({ landlord: seat });
    const deed =
      mode !== "two" &&
      seat !== setup.landlord &&
      h(Button, { class: "crown", command: "crown", onClick: crown }, s.board.landlord);
    return h(
      Row,
      { ...sitter(setup, seat), toAct: seat === 0, tags, deed },
      open ? tray(seat) : counter(seat),
    );
  };
  const author = segmented({
    label: s.board.by,
    choices: [1, 2].map((value) => ({ value, name: seatName(setup, value) })),
    value: setup.by,
    onChange: (by) => change({ by }),
  });
  const sideTray = (/** @type {Exclude<Tray, Seat>} */ which) =>
    h(
      "div",
      { class: "side-tray row" },
      h("small", null, nameOf(which)),
      tray(which),
      which === "over" && setup.over && mode !== "two" && author,
    );

  const clear = () => change({ hands: ["", "", ""], over: "", reading: "", seen: "", kitty: "" });
  const tools = h(Button, { icon: "bin", label: s.board.clear, command: "clear", onClick: clear });
  const footer = [
    h(Keypad, { left, onRank: add, onErase: erase }),
    h(Button, { icon: "keys", command: "type", onClick: () => setTyping(true) }, s.board.type),
    h(
      Button,
      { class: "primary", command: "analyse", disabled: !ready, onClick: finish },
      mode === "hidden" ? s.board.rank : s.board.solve,
    ),
  ];
  return h(
    Page,
    { name: "board-editor", title: t.study.board, tools, footer },
    h(
      "div",
      { class: "stage stack" },
      segmented({
        label: s.board.mode,
        choices: /** @type {const} */ (["two", "three", "hidden"]).map((value) => ({
          value,
          name: s.board.modes[value],
        })),
        value: mode,
        onChange: (mode) => change({ mode }),
      }),
      h(
        "section",
        { class: classes("spread", mode !== "two" && "crowded") },
        seatsOf(setup).map(row),
        trays.filter((it) => typeof it === "string").map(sideTray),
      ),
    ),
    h("div", { class: "aside stack" }, h(PlayRules, { setup, onChange })),
    typing &&
      h(Prompt, {
        title: nameOf(active),
        about: s.board.typeAbout,
        submit: t.save,
        initial: highestFirst(held(active)),
        code: true,
        onSubmit: type,
        onClose: () => setTyping(false),
      }),
  );
}
