import { language } from "../text/index.js";
import { Refusal } from "./refusal.js";

export const BASE = "/tables/v1";
const TIMEOUT_MS = 20_000;

/**
 * Calls one of the server's routes. Every failure is a {@link Refusal}.
 * @template T
 * @param {string} method
 * @param {string} route
 * @param {{ body?: object, token?: string }} [request]
 * @returns {Promise<T>}
 */
export async function call(method, route, { body, token } = {}) {
  const headers = new Headers({ "Accept-Language": language });
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(BASE + route, {
      method,
      headers,
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: timeout.signal,
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer.error);
    return answer;
  } catch (error) {
    // A proxy's own error page also means that the server cannot be reached.
    throw error instanceof Refusal ? error : Refusal.offline();
  } finally {
    clearTimeout(timer);
  }
}
