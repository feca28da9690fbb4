// Only compiled: what the published types accept, and what they refuse.

import { Bot, Game, type Move, query, type Side } from "dizhu";

const game = new Game({ rules: { preset: "casual", cap: 16 }, seed: 7n });
game.apply(new Bot("master", { budget: 100 }).decide(game.view(0)));

export const move: Move = query("play", { hand: "3", kitty: "345", history: ["pass"] }).move;
export const wins: boolean = query("solve", { hands: ["3", [4]], notation: "douzero" }).wins;
export const winners: (Side | null)[] = query("review", { record: game.save() }).hindsight.winners;

// @ts-expect-error: there is no such op
query("shuffle", {});
// @ts-expect-error: `over` is missing
query("beats", { play: "33" });
// @ts-expect-error: a field is misspelt
query("moves", { hand: "33", ovre: "4" });
// @ts-expect-error: that is in another op's answer
query("bid", { hand: "33" }).move;
// @ts-expect-error: there is no such level
new Bot("godlike");
