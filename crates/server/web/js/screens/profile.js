/** @import { PastGame, Stats } from "../net/protocol.js" */
import { useLoad } from "../lib/hooks.js";
import { h, useState } from "../lib/preact.js";
import { callAsPlayer, loadProfile, player } from "../state/identity.js";
import { occupantName } from "../state/options.js";
import { report } from "../state/toast.js";
import { signed, t, winRate } from "../text/index.js";
import { Avatar, roleOf } from "../widgets/avatar.js";
import { Button } from "../widgets/button.js";
import { Page, Panel, whenLoaded } from "../widgets/page.js";
import { RenamePrompt } from "../widgets/prompt.js";
import { TransferPanel } from "./transfer.js";

/** @typedef {{ games: PastGame[], next: string | number | null }} GamesPage */

/** @param {Stats} stats */
function figures(stats) {
  const entries = [
    [t.profile.games, stats.games],
    [t.profile.winRate, winRate(stats)],
    [t.profile.score, signed(stats.score)],
    [t.profile.asLandlord(stats.landlord.games), winRate(stats.landlord)],
    [t.profile.asFarmer(stats.farmer.games), winRate(stats.farmer)],
    [t.profile.bestStreak, stats.best_streak],
    [t.profile.bombs, stats.bombs],
    [t.profile.springs, stats.springs],
    [t.profile.streak, stats.streak],
  ];
  return h(
    "dl",
    { class: "figures" },
    entries.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))),
  );
}

/** @param {PastGame} game */
function gameRow({ id, finished, landlord, seats, seat }) {
  const { score = 0, rating_change } = seats[seat] ?? {};
  const role = roleOf(seat, landlord) ?? "farmer";
  const others = seats.map(occupantName).filter((_, other) => other !== seat);
  const when = new Date(finished).toLocaleString(t.locale, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return h(
    "li",
    { key: id },
    h(Avatar, { who: seats[seat], hat: role }),
    h(
      "span",
      { class: "grow" },
      h("span", { class: "name" }, t.profile.outcome(t.seat[role], score > 0)),
      h(
        "small",
        { class: "name" },
        when,
        others.map((name) => [" · ", h("bdi", null, name)]),
      ),
    ),
    h(
      "span",
      { class: "amount" },
      h("b", { class: score > 0 ? "gain" : "loss" }, signed(score)),
      rating_change ? h("small", null, t.settlement.rating(signed(rating_change))) : null,
    ),
  );
}

/** @param {{ first: GamesPage }} props */
function Games({ first }) {
  const [{ games, next }, setPage] = useState(first);
  const more = async () => {
    /** @type {GamesPage} */
    const page = await callAsPlayer("GET", `/me/games?before=${encodeURIComponent(next ?? "")}`);
    setPage({ games: [...games, ...page.games], next: page.next });
  };
  if (games.length === 0) return h("p", { class: "empty" }, t.profile.noGames);
  return [
    h("ul", { class: "list games" }, games.map(gameRow)),
    next !== null &&
      h(Button, { class: "small", onClick: () => more().catch(report) }, t.profile.more),
  ];
}

export function Profile() {
  const [renaming, setRenaming] = useState(false);
  const me = player.value;
  const profile = useLoad(loadProfile);
  const games = useLoad(() => /** @type {Promise<GamesPage>} */ (callAsPlayer("GET", "/me/games")));
  const rank = profile.data?.rank;
  return h(
    Page,
    { name: "profile", title: t.profile.title },
    h(
      Panel,
      null,
      h(
        "div",
        { class: "identity row" },
        h(Avatar, { who: { player: me } }),
        h(
          "div",
          { class: "grow" },
          h("bdi", { class: "name" }, me.name),
          h("small", null, t.home.rating(me.rating), rank && ` · ${t.profile.rank(rank)}`),
        ),
        h(
          Button,
          { class: "small", command: "rename", onClick: () => setRenaming(true) },
          t.room.rename,
        ),
      ),
      whenLoaded(profile, ({ stats }) => figures(stats)),
    ),
    h(TransferPanel, null),
    h(
      Panel,
      { title: t.profile.recent },
      whenLoaded(games, (first) => h(Games, { first })),
    ),
    renaming && h(RenamePrompt, { onClose: () => setRenaming(false) }),
  );
}
