import { DizhuError } from "./errors.js";
import { json, native } from "./load.js";
import { answer as nativeAnswer } from "./native.js";
import type { Answer, Op, Query } from "./protocol.js";

/** The line that `dizhu engine` writes for this one. A failure is an answer too. */
export function answer(line: string): string {
  if (typeof line !== "string") throw new TypeError("a query is JSON text: or else use query()");
  return native(() => nativeAnswer(line));
}

/** Asks the engine, and throws its failure as a {@link DizhuError}. */
export function query<Name extends Op>(op: Name, fields: Query<Name>): Answer<Name> {
  return ask(op, fields);
}

/** {@link query} for a caller that knows the types. */
export function ask<Result>(op: Op, fields: object): Result {
  const result = JSON.parse(answer(json({ ...fields, op })));
  if (result.error) throw new DizhuError(result.error);
  return result;
}
