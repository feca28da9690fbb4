/**
 * Stands between a guest's page and the real server, to bring about what a deal rarely does.
 * Call it before the page loads.
 */
export async function stage(guest) {
  const wire = {
    /** Everything that the page has sent. */
    sent: [],
    /** The last real state. */
    state: null,
    /** Whether the page's messages are kept from the server. */
    muted: false,
  };
  await guest.page.routeWebSocket(/socket$/, (page) => {
    const server = page.connectToServer();
    page.onMessage((text) => {
      wire.sent.push(JSON.parse(text));
      if (!wire.muted) server.send(text);
    });
    server.onMessage((text) => {
      const message = JSON.parse(text);
      if (message.type === "state") wire.state = message;
      page.send(text);
    });
    /** Shows the page the last state as `edit` changes it. */
    wire.show = (edit) => {
      const state = structuredClone({ ...wire.state, events: [] });
      edit(state);
      page.send(JSON.stringify(state));
    };
  });
  return wire;
}

/** Gives the player 33334444, which the casual rules read in three ways, and the lead. */
export function ambiguousHand({ me, game }) {
  const play = (cards, kind, length, rank) => ({
    type: "play",
    cards,
    ranks: "33334444",
    kind,
    length,
    rank,
  });
  me.cards = [7, 6, 5, 4, 3, 2, 1, 0];
  me.actions = [
    play([7, 6, 5, 3, 2, 1, 4, 0], "plane_solos", 2, "3"),
    play([7, 6, 5, 4, 3, 2, 1, 0], "four_pairs", 1, "4"),
    play([3, 2, 1, 0, 7, 6, 5, 4], "four_pairs", 1, "3"),
  ];
  game.to_beat = null;
}

/** Has the next seat play these cards. */
export const opponentPlays = (kind, cards) => (state) => {
  const seat = (state.me.seat + 1) % 3;
  const action = { type: "play", cards, ranks: "", kind, length: 1, rank: "" };
  state.game.seats[seat].last = action;
  state.game.to_beat = { seat, action };
  state.events = [{ type: "action", seat, action }];
};
