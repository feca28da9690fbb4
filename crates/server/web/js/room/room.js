import { useStore } from "../lib/hooks.js";
import { Fragment, h, useEffect, useState } from "../lib/preact.js";
import { goBack, navigate } from "../lib/router.js";
import { ask, enterRoom, exitRoom, link, state } from "../state/room.js";
import { narration, shownGame } from "../state/show.js";
import { Table } from "../table/table.js";
import { capitalized, t } from "../text/index.js";
import { Button, Icon } from "../widgets/button.js";
import { Notice } from "../widgets/page.js";
import { RoomOverlay } from "./overlays.js";
import { WaitingRoom } from "./waiting.js";

const goHome = () => navigate("/", { replace: true });

async function leave() {
  // Practice goes back to the game that it came from.
  const goOn = state.value?.game?.origin ? goBack : goHome;
  // With no connection the seat is kept, and the home screen offers the way back to it.
  await ask("leave", {}).catch(() => {});
  goOn();
}

const Narration = () => h("p", { class: "unseen", "aria-live": "polite" }, useStore(narration));

/**
 * A room: its waiting screen or its table, and whatever is open over them.
 * @param {{ code: string }} props
 */
export function RoomScreen({ code }) {
  const now = useStore(state);
  const shown = useStore(shownGame);
  const { dropped, ended } = useStore(link);
  const [overlay, open] = useState(/** @type {import("./overlays.js").Overlay | null} */ (null));
  const myTurn = Boolean(now?.me.actions.length);

  useEffect(() => {
    enterRoom(code);
    return exitRoom;
  }, [code]);
  // A deal must not go unseen behind a sheet, but a half-written message is kept.
  useEffect(() => open((sheet) => (sheet === "chat" ? sheet : null)), [now?.game?.id]);
  useEffect(() => {
    document.title = myTurn ? `${t.table.yourTurn} · ${t.title}` : t.title;
    return () => {
      document.title = t.title;
    };
  }, [myTurn, t]);

  const home = h(Button, { class: "primary", command: "home", onClick: goHome }, t.goHome);
  if (ended) {
    const again = h(Button, { command: "retry", onClick: () => enterRoom(code) }, t.room.rejoin);
    return ended.code === "no_room"
      ? h(Notice, { title: t.room.missing, text: t.room.missingAbout }, home)
      : h(Notice, { title: t.room.ended, text: capitalized(ended.message) }, again, home);
  }
  // A quick game is dealt just after the first state, which is not worth showing.
  if (
    !now ||
    (!now.game && now.room.seats.every((sitter) => sitter?.bot || (sitter?.ready && sitter.online)))
  ) {
    return dropped
      ? h(Notice, { title: t.room.reconnecting, text: t.errors.offline }, home)
      : h(Notice, { title: t.room.entering });
  }

  const { game, me, room } = now;
  const inHand = Boolean(game?.turn) && me.seat !== null && !game?.origin;
  const onLeave = inHand ? () => open("leave") : leave;
  // When all have passed, only a full table is dealt to again, and never in practice.
  const abandoned = game?.result?.winner === null && (room.seats.includes(null) || game.origin);
  return h(
    Fragment,
    null,
    game && game.id === shown && !abandoned
      ? h(Table, { state: now, game, open, onLeave })
      : h(WaitingRoom, { state: now, open, onLeave }),
    overlay && h(RoomOverlay, { key: overlay, overlay, state: now, open, onLeave: leave }),
    dropped &&
      h(
        "p",
        { class: "dropped", role: "alert" },
        h(Icon, { name: "offline" }),
        t.room.reconnecting,
      ),
    h(Narration, null),
  );
}
