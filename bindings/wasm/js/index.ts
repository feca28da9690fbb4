/** Dou Dizhu (斗地主): exact rules, strong bots and a solver. Await {@link init} first. */

export { Bot } from "./bot.js";
export { answer, query } from "./engine.js";
export { DizhuError, type ErrorCode } from "./errors.js";
export { type Event, Game, type View } from "./game.js";
export { init } from "./load.js";
export type * from "./protocol.js";
export type { GameRecord } from "./table.js";
export type * from "./values.js";
export * as variant from "./variant/index.js";
