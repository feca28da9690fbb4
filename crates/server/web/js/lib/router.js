import { Store } from "./store.js";

export const path = new Store(location.pathname);

addEventListener("popstate", () => path.set(location.pathname));

/**
 * @param {string} to
 * @param {{ replace?: boolean, watch?: boolean }} [how] `watch` enters a room without sitting down
 */
export function navigate(to, { replace = false, watch = false } = {}) {
  if (replace) history.replaceState({ ...history.state, watch }, "", to);
  else history.pushState({ inside: true, watch }, "", to);
  scrollTo(0, 0);
  path.set(location.pathname);
}

/** Goes to the page before, or home for somebody who came by a link. */
export function goBack() {
  if (history.state?.inside) history.back();
  else navigate("/", { replace: true });
}

/** Whether this visit to a room is to watch. It is in the history entry, so it outlasts a reload. */
export const cameToWatch = () => history.state?.watch === true;

/** @param {boolean} watch */
export const setWatching = (watch) => history.replaceState({ ...history.state, watch }, "");
