import { App } from "./app.js";
import { loadArt } from "./lib/art.js";
import { h, render } from "./lib/preact.js";
import { explain } from "./net/refusal.js";
import { signIn } from "./state/identity.js";
import { loadOptions } from "./state/options.js";
import { prefs, reducedMotion } from "./state/prefs.js";
import { report } from "./state/toast.js";
import { t } from "./text/index.js";
import { Button } from "./widgets/button.js";
import { Notice } from "./widgets/page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

function applyPrefs() {
  document.title = t.title;
  document.documentElement.classList.toggle("still", reducedMotion());
}

async function start() {
  try {
    await Promise.all([loadArt(), loadOptions(), signIn()]);
    render(h(App, null), root);
  } catch (error) {
    const retry = h(Button, { class: "primary", command: "retry", onClick: start }, t.retry);
    render(h(Notice, { title: t.errors.cannotStart, text: explain(error) }, retry), root);
  }
  document.getElementById("stalled")?.remove();
}

/** Older browsers would deal a hand, and then fail at the first dialog or lay the page out wrongly. */
const supported = "HTMLDialogElement" in window && CSS.supports("selector(:where(a))");

prefs.subscribe((now, before) => {
  applyPrefs();
  if (now.language !== before.language) loadOptions().catch(report);
});
matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", applyPrefs);
applyPrefs();
// Otherwise the page's own words stay, which ask for a newer browser.
if (supported) start();
