import { prefs } from "../state/prefs.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

/** @type {"zh" | "en"} */
export let language = "en";

/** Every word of the client, in the player's language. */
export let t = en;

function choose() {
  const wanted = [prefs.value.language, ...navigator.languages, navigator.language];
  language = /^zh/i.test(wanted.find((tag) => /^(zh|en)\b/i.test(tag)) ?? "") ? "zh" : "en";
  t = language === "zh" ? zh : en;
  document.documentElement.lang = t.locale;
}

choose();
prefs.subscribe(choose);

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

/** @param {{ games: number, wins: number }} tally */
export const winRate = ({ games, wins }) => (games ? `${Math.round((100 * wins) / games)}%` : "–");

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A code in groups of four, which is easier to read aloud.
 * @param {string} code
 */
export const spaced = (code) => code.replace(/(\w{4})(?=\w)/g, "$1 ");
