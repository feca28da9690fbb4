// A player's games: one's own, with statistics and imports, or the public ones of another.

/** @import { PastGame } from "../../net/protocol.js" */
/** @import { GamesPage, Imported } from "../../net/study.js" */
/** @import { Children } from "../../lib/preact.js" */
import { useLoad } from "../../lib/hooks.js";
import { h, useState } from "../../lib/preact.js";
import { amendEntry, navigate } from "../../lib/router.js";
import { callAsPlayer } from "../../state/identity.js";
import { report } from "../../state/toast.js";
import { t } from "../../text/index.js";
import { s } from "../../text/study.js";
import { Button } from "../../widgets/button.js";
import { segmented } from "../../widgets/fields.js";
import { Page, Panel, whenLoaded } from "../../widgets/page.js";
import { ImportSheet } from "./import.js";
import { importedRow, playedRow } from "./rows.js";
import { Statistics } from "./statistics.js";

/**
 * A list that comes a page at a time.
 * @template {PastGame | Imported} T
 * @param {string} route
 * @param {(game: T) => Children} row
 * @param {string} empty
 * @returns {() => Children}
 */
const pagedList = (route, row, empty) => () => {
  /** @type {(before: string) => Promise<GamesPage<T>>} */
  const load = (before) =>
    callAsPlayer("GET", `${route}?variants=true&before=${encodeURIComponent(before)}`);
  const [longer, setLonger] = useState(/** @type {GamesPage<T> | null} */ (null));
  return whenLoaded(
    useLoad(() => load("")),
    (first) => {
      const { games, next } = longer ?? first;
      if (games.length === 0) return h("p", { class: "empty" }, empty);
      const more = async () => {
        const page = await load(next ?? "");
        setLonger({ games: [...games, ...page.games], next: page.next });
      };
      return [
        h("ul", { class: "list games" }, games.map(row)),
        next !== null &&
          h(
            Button,
            { class: "small", command: "more", onClick: () => more().catch(report) },
            s.games.more,
          ),
      ];
    },
  );
};

/** @param {{ list: () => Children }} props */
const Listed = ({ list }) => list();

export function MyGames() {
  const [tab, setTab] = useState(history.state?.tab === "imported" ? "imported" : "played");
  const [importing, setImporting] = useState(false);
  const [imports, setImports] = useState(0);
  const show = (/** @type {string} */ tab) => {
    amendEntry({ tab });
    setTab(tab);
  };
  const onImported = (/** @type {string[]} */ ids) => {
    show("imported");
    setImports(imports + 1);
    setImporting(false);
    if (ids.length === 1) navigate(`/g/${ids[0]}`);
  };
  const list =
    tab === "played"
      ? pagedList("/me/games", playedRow, s.games.none)
      : pagedList("/me/imports", importedRow, s.games.noImports);
  const tools = h(
    Button,
    { class: "small", icon: "upload", command: "import", onClick: () => setImporting(true) },
    s.games.import,
  );
  return h(
    Page,
    { name: "my-games", title: t.study.games, tools },
    h(Statistics, null),
    h(
      Panel,
      null,
      segmented({
        label: t.study.games,
        choices: [
          { value: "played", name: s.games.played },
          { value: "imported", name: s.games.imported },
        ],
        value: tab,
        onChange: show,
      }),
      h(Listed, { key: `${tab}/${imports}`, list }),
    ),
    importing && h(ImportSheet, { onImported, onClose: () => setImporting(false) }),
  );
}

/** @param {{ code: string }} props */
export const PlayerGames = ({ code }) =>
  h(
    Page,
    { name: "player-games", title: s.games.public },
    h(
      Panel,
      null,
      h(Listed, {
        list: pagedList(`/players/${code || "-"}/games`, playedRow, s.games.nonePublic),
      }),
    ),
  );
