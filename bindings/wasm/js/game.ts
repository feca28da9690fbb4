import { type GameRecord, Table } from "./table.js";
import type { Action, BySeat, Phase, Play, Role, Rules, Seat, Stakes, Switches } from "./values.js";

/** An action that was taken. A play also has its cards with their suits. */
export type Event = Action & { seat: Seat; suited?: string };

/** All that one seat knows, as plain data that can be sent to its player or to a worker. */
export interface View {
  rules: Switches;
  seat: Seat;
  role: Role | null;
  hand: string;
  /** The hand with its suits, lowest first. */
  cards: string[];
  /** The cards that are neither in this hand nor played. */
  unseen: string;
  phase: Phase;
  turn: Seat | null;
  landlord: Seat | null;
  /** Empty until it is shown. */
  kitty: string;
  /** What the landlord holds, if the hand was opened. */
  open_hand: string | null;
  cards_left: BySeat<number>;
  to_beat: Play | null;
  to_beat_by: Seat | null;
  stakes: Stakes;
  history: Event[];
  /** All that this seat may do, with the pass or the no first. Empty out of turn. */
  actions: Action[];
}

/** A shuffle, which a seed fixes; these very cards; or a record in either form. */
type Start =
  | { rules?: Rules; seed?: number | bigint }
  | { rules?: Rules; hands: readonly string[]; kitty: string; first_bidder?: Seat }
  | { record: string | GameRecord };

/** The referee of one game. It holds every hand, so give a player only a {@link Game.view}. */
export class Game extends Table<Seat, Action, View, BySeat<number>> {
  constructor(start: Start = {}) {
    super(start, true);
  }
}
