/** @import { Children } from "../lib/preact.js" */
import { useStore } from "../lib/hooks.js";
import { classes, h, useLayoutEffect, useRef } from "../lib/preact.js";
import { toast } from "../state/toast.js";
import { t } from "../text/index.js";
import { Button } from "./button.js";

export function Toast() {
  const text = useStore(toast);
  return h("div", { class: "toasts", role: "status" }, text && h("p", { key: text }, text));
}

/**
 * A modal dialog: a sheet from the bottom of a phone, and a card elsewhere.
 * @param {object} props
 * @param {string} props.title
 * @param {() => void} props.onClose
 * @param {string} [props.class]
 * @param {Children} [props.footer] stays in view while the rest scrolls
 * @param {Children} [props.children]
 */
export function Sheet({ title, onClose, class: className, footer, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    // Otherwise the close button takes the focus, and a ring with it.
    /** @type {HTMLElement | null} */ (element?.querySelector("[autofocus]") ?? element)?.focus();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return h(
    "dialog",
    {
      ref: dialog,
      class: classes("sheet paper", className),
      tabIndex: -1,
      "aria-label": title,
      onClose,
      onPointerDown: (/** @type {Event} */ event) => {
        pressedOutside.current = event.target === dialog.current;
      },
      onClick: () => pressedOutside.current && onClose(),
    },
    h(
      "header",
      null,
      h("h2", null, title),
      h(Button, {
        class: "quiet",
        icon: "close",
        label: t.close,
        command: "close",
        onClick: onClose,
      }),
    ),
    h("div", { class: "sheet-body stack" }, children),
    footer && h("footer", null, footer),
    // A modal dialog covers everything outside it, the page's own toast included.
    h(Toast, null),
  );
}

/**
 * Asks before something that cannot be undone.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.text
 * @param {string} props.yes
 * @param {boolean} [props.danger] whether a yes destroys something
 * @param {() => void} props.onYes
 * @param {() => void} props.onClose
 */
export function Confirm({ title, text, yes, danger, onYes, onClose }) {
  const footer = [
    h(Button, { onClick: onClose }, t.cancel),
    h(
      Button,
      { class: classes("primary", danger && "danger"), command: "confirm", onClick: onYes },
      yes,
    ),
  ];
  return h(Sheet, { title, onClose, footer }, h("p", null, text));
}
