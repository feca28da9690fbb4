/** @import { Children } from "../lib/preact.js" */

import { useLoad } from "../lib/hooks.js";
import { h } from "../lib/preact.js";
import { t } from "../text/index.js";
import { Button } from "../widgets/button.js";
import { Notice } from "../widgets/page.js";

/** @typedef {typeof import("./index.js")} Study */

/** @type {Study | undefined} */
let study;

async function loadStudy() {
  const module = await import("./index.js");
  await module.styled;
  study = module;
}

/**
 * The screens for study, once they have come. Those who only play never load them.
 * @returns {{ study?: Study, failed: boolean }}
 */
export function useStudy() {
  const { error } = useLoad(loadStudy);
  return { study, failed: Boolean(error) };
}

/**
 * One of those screens.
 * @param {(study: Study) => (props: { code: string }) => Children} pick
 * @returns {(props: { code: string }) => Children}
 */
export const studyScreen = (pick) => (props) => {
  const { study, failed } = useStudy();
  if (study) return h(pick(study), props);
  // A browser does not ask twice for a module that failed.
  const retry = h(Button, { class: "primary", onClick: () => location.reload() }, t.retry);
  return failed ? h(Notice, { title: t.errors.offline }, retry) : h(Notice, { title: t.loading });
};
