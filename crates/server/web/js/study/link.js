/** @import { Children } from "../lib/preact.js" */
/** @import { Invitation } from "../net/protocol.js" */
import { useLoad } from "../lib/hooks.js";
import { h, useEffect } from "../lib/preact.js";
import { amendEntry } from "../lib/router.js";
import { call } from "../net/http.js";
import { t } from "../text/index.js";
import { whenLoaded } from "../widgets/page.js";
import { Share } from "../widgets/share.js";
import { Sheet } from "../widgets/sheet.js";

/** Safari refuses a page that changes its address many times a second. */
const ADDRESS_DELAY_MS = 300;

/** The fields of the address, without the words that a chat app may have taken to be part of it. */
export function addressFields() {
  const fields = new URLSearchParams(location.search);
  const [name, value] = [...fields].pop() ?? [];
  if (name && value) fields.set(name, value.replace(/^([\w-]+)[^\w -].*/, "$1"));
  return fields;
}

/**
 * Keeps the browser's address at `path`, so that a reload or the way back finds the same thing.
 * @param {string} path
 */
export function useAddress(path) {
  useEffect(() => {
    const from = location.href;
    const change = () => location.href === from && amendEntry({}, path);
    const timer = setTimeout(change, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [path]);
}

/**
 * The link to a page of this server, as other devices can reach it.
 * @param {{ path: string, about: string, onClose: () => void, children?: Children }} props
 */
export function LinkSheet({ path, about, onClose, children }) {
  const load = () =>
    /** @type {Promise<Invitation>} */ (call("POST", "/links", { body: { path } }));
  return h(
    Sheet,
    { title: t.share.share, onClose },
    whenLoaded(useLoad(load, [path]), (invitation) => h(Share, { label: about, invitation })),
    children,
  );
}
