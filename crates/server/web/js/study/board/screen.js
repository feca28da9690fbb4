// The analysis board: a position is set up, and then looked into.

import { h, useState } from "../../lib/preact.js";
import { addressFields, useAddress } from "../link.js";
import { Editor } from "./editor.js";
import { Explorer } from "./explorer.js";
import { linkTo, openHands, setupOfLink } from "./setup.js";

export function AnalysisBoard() {
  const [setup, onChange] = useState(() => setupOfLink(addressFields()));
  const [editing, setEditing] = useState(openHands(setup).includes(""));
  useAddress(linkTo(setup));
  return editing
    ? h(Editor, { setup, onChange, onDone: () => setEditing(false) })
    : h(Explorer, { setup, onChange, onEdit: () => setEditing(true) });
}
