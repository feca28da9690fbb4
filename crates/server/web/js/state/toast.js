import { Flash } from "../lib/store.js";
import { explain, Refusal } from "../net/refusal.js";

/** @type {Flash<string>} */
export const toast = new Flash();

/** @param {string} text */
export const tell = (text) => toast.show(text, 3200);

/**
 * Tells the player why a request failed. Anything else is a bug, and is thrown on.
 * @param {unknown} error
 */
export function report(error) {
  tell(explain(error));
  if (!(error instanceof Refusal)) throw error;
}
