/** Every game: wild cards, two and four players, clumped deals and the house options. */

export { Bot } from "../bot.js";
export { type Answer, type Query, query } from "./engine.js";
export { type Deal, type Event, Game, type View } from "./game.js";
export type * from "./values.js";
