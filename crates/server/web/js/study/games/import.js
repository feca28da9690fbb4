import { h, useState } from "../../lib/preact.js";
import { explain } from "../../net/refusal.js";
import { callAsPlayer } from "../../state/identity.js";
import { options } from "../../state/options.js";
import { s } from "../../text/study.js";
import { Button, Icon } from "../../widgets/button.js";
import { Sheet } from "../../widgets/sheet.js";

/** @param {{ onImported: (ids: string[]) => void, onClose: () => void }} props */
export function ImportSheet({ onImported, onClose }) {
  const [text, setText] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  // A file goes as it is, since the server knows more encodings than UTF-8.
  const send = async (/** @type {Blob} */ file) => {
    // A server that stops reading a large upload looks like one that is gone.
    const most = options.value.limits.file;
    if (file.size > most) return setProblem(s.games.tooLarge(most / 1024));
    setProblem("");
    setBusy(true);
    try {
      /** @type {{ games: string[] }} */
      const { games } = await callAsPlayer("POST", "/me/imports", file);
      onImported(games);
    } catch (error) {
      setProblem(explain(error));
      setBusy(false);
    }
  };
  const onFile = async (/** @type {Event} */ { target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const file = input.files?.[0];
    if (file) await send(file);
    // The same file may be chosen again once it is mended.
    input.value = "";
  };
  const footer = [
    h(
      "label",
      { class: "button file" },
      h(Icon, { name: "upload" }),
      s.games.file,
      h("input", { type: "file", class: "unseen", disabled: busy, onChange: onFile }),
    ),
    h(
      Button,
      {
        class: "primary",
        command: "submit",
        disabled: busy || !text.trim(),
        onClick: () => send(new Blob([text])),
      },
      s.games.import,
    ),
  ];
  return h(
    Sheet,
    { title: s.games.importTitle, class: "prompt", onClose, footer },
    h("p", { class: "muted" }, s.games.importAbout),
    h("textarea", {
      class: "field record",
      rows: 8,
      value: text,
      placeholder: s.games.example,
      spellcheck: false,
      autocapitalize: "off",
      "aria-label": s.replay.record,
      "aria-invalid": problem !== "",
      onInput: (/** @type {Event} */ { target }) => {
        setText(/** @type {HTMLTextAreaElement} */ (target).value);
        setProblem("");
      },
    }),
    problem && h("p", { class: "problem", role: "alert" }, problem),
  );
}
