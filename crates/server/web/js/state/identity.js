/** @import { Player, Profile } from "../net/protocol.js" */
import { recall, remember } from "../lib/storage.js";
import { Store } from "../lib/store.js";
import { call } from "../net/http.js";
import { codeOf } from "../net/refusal.js";

/** Who is playing on this device. The app is not shown until `signIn` has filled it. */
export const player = new Store(/** @type {Player} */ ({ id: "", name: "", rating: 0 }));

export let token = recall("token") ?? "";

/** A server that is started once on the wrong data must not cost everybody their identity. */
const TOKENS_KEPT = 8;

/** Every token that this browser has had, in any tab, the latest first. */
function knownTokens() {
  const former = recall("former-tokens")?.split(" ") ?? [];
  return [...new Set([recall("token") ?? "", token, ...former])].filter(Boolean);
}

/** @param {{ token: string, player: Player }} guest */
function become(guest) {
  remember("former-tokens", knownTokens().slice(0, TOKENS_KEPT).join(" "));
  token = guest.token;
  remember("token", token);
  player.set(guest.player);
}

const becomeNewGuest = async () => become(await call("POST", "/players", { body: {} }));

async function findGuest() {
  for (const other of knownTokens().filter((known) => known !== token)) {
    try {
      /** @type {Profile} */
      const profile = await call("GET", "/me", { token: other });
      return become({ token: other, player: profile.player });
    } catch (error) {
      if (codeOf(error) !== "bad_token") throw error;
    }
  }
  await becomeNewGuest();
}

/** @type {Promise<void> | null} */
let search = null;

/** Becomes an earlier guest of this browser whom the server knows, or else a new one. */
export function replaceToken() {
  search ??= findGuest().finally(() => {
    search = null;
  });
  return search;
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
  const tried = token;
  try {
    return await call(method, route, { body, token });
  } catch (error) {
    // A server whose data was removed knows no old token.
    if (codeOf(error) !== "bad_token") throw error;
    if (token === tried) await replaceToken();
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
  await (token ? loadProfile() : replaceToken());
}

/** @param {string} name */
export async function rename(name) {
  /** @type {{ player: Player }} */
  const answer = await callAsPlayer("PATCH", "/me", { name });
  player.set(answer.player);
}

/** Has the server delete this player, and goes on as a new guest. */
export async function deletePlayer() {
  // `callAsPlayer` would answer a dead token by deleting an earlier guest of this browser.
  await call("DELETE", "/me", { token }).catch((error) => {
    if (codeOf(error) !== "bad_token") throw error;
  });
  await becomeNewGuest();
}
