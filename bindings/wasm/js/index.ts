/** Dou Dizhu (斗地主): exact rules, strong bots and a solver. Await {@link init} first. */

export { Bot } from "./bot.js";
export { answer, query } from "./engine.js";
export { DizhuError, type ErrorCode } from "./errors.js";
export { type Event, Game, type GameRecord, type View } from "./game.js";
export { init } from "./load.js";
export type * from "./protocol.js";
export type * from "./values.js";
