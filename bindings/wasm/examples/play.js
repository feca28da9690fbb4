// You, in seat 0, against two bots. Serve the package's folder and open examples/play.html.

import { Bot, Game, init } from "dizhu";

await init();
const game = new Game();
const bot = new Bot("hard");

/** @type {(id: string, ...content: (Node | string)[]) => void} */
const show = (id, ...content) => document.getElementById(id)?.replaceChildren(...content);

/** @param {import("dizhu").Action} action */
function describe(action) {
  if ("bid" in action) return `bid ${action.bid}`;
  return ("cards" in action && action.cards) || "pass";
}

/** @param {import("dizhu").Action} action */
function button(action) {
  const onclick = () => {
    game.apply(action);
    advance();
  };
  const textContent = describe(action);
  return Object.assign(document.createElement("button"), { textContent, onclick });
}

function advance() {
  while (game.turn !== null && game.turn !== 0) game.apply(bot.decide(game.view(game.turn)));
  const view = game.view(0);
  show("log", view.history.map((event) => `seat ${event.seat}: ${describe(event)}`).join("\n"));
  show("hand", game.turn === null ? `Your score: ${game.scores[0]}` : view.cards.join(" "));
  show("choices", ...view.actions.map(button));
}

advance();
