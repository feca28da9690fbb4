/** @import { Player, Profile } from "../net/protocol.js" */
import { recall, remember } from "../lib/storage.js";
import { Store } from "../lib/store.js";
import { call } from "../net/http.js";
import { codeOf } from "../net/refusal.js";

/** Who is playing on this device. The app is not shown until `signIn` has filled it. */
export const player = new Store(/** @type {Player} */ ({ id: "", name: "", rating: 0 }));

export let token = recall("token") ?? "";

/** @param {{ token: string, player: Player }} guest */
function become(guest) {
  token = guest.token;
  remember("token", token);
  player.set(guest.player);
}

export async function becomeNewGuest() {
  become(await call("POST", "/players", { body: {} }));
}

/** @param {string} code a transfer code from the player's other device */
export async function takeOver(code) {
  become(await call("POST", "/transfers", { body: { code } }));
}

/**
 * Calls a route as this player.
 * @template T
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function callAsPlayer(method, route, body) {
  try {
    return await call(method, route, { body, token });
  } catch (error) {
    // A server whose data was removed knows no old token.
    if (codeOf(error) !== "bad_token") throw error;
    await becomeNewGuest();
    return call(method, route, { body, token });
  }
}

export async function loadProfile() {
  /** @type {Profile} */
  const profile = await callAsPlayer("GET", "/me");
  player.set(profile.player);
  return profile;
}

export async function signIn() {
  await (token ? loadProfile() : becomeNewGuest());
}

/** @param {string} name */
export async function rename(name) {
  /** @type {{ player: Player }} */
  const answer = await callAsPlayer("PATCH", "/me", { name });
  player.set(answer.player);
}
