import { type GameRecord, Table } from "../table.js";
import type { Phase, Side } from "../values.js";
import type { Action, Play, Seat, Setup, SetupInput, Stakes } from "./values.js";

/**
 * An action that was taken. A play also has its cards with their suits, and a secret double is
 * `sealed` until all have chosen.
 */
export type Event = (Action | { sealed: true }) & { seat: Seat; suited?: string };

/** Where every card starts. Those that it leaves out are set aside. */
export interface Deal {
  hands: readonly string[];
  kitty: string;
  /** Every wild rank, in the order in which they are shown. */
  wilds?: string;
  first_bidder?: Seat;
}

/** All that one seat knows, as plain data that can be sent to its player or to a worker. */
export interface View {
  setup: Setup;
  /** The wild ranks that have been shown. */
  wilds: string;
  seat: Seat;
  side: Side | null;
  hand: string;
  /** The hand with its suits, lowest first. */
  cards: string[];
  /** The cards that are neither in this hand nor played, those set aside included. */
  unseen: string;
  phase: Phase;
  turn: Seat | null;
  landlord: Seat | null;
  /** Empty until this seat has seen it. */
  kitty: string;
  /** The same with its suits. */
  kitty_cards: string[];
  /** What the landlord holds, if the hand was opened. */
  open_hand: string | null;
  cards_left: number[];
  /** How many cards the farmer may still hold and win. */
  handicap: number;
  /** How many more bombs each seat may play, or null for one with no limit. */
  bombs_allowed: (number | null)[];
  to_beat: Play | null;
  to_beat_by: Seat | null;
  stakes: Stakes;
  history: Event[];
  /** All that this seat may do, with the pass or the no first. Empty out of turn. */
  actions: Action[];
}

/** A shuffle, which a seed fixes; these very cards; or a record in either form. */
type Start =
  (SetupInput & { seed?: number | bigint }) | (SetupInput & Deal) | { record: string | GameRecord };

/** The referee of one game of any variant. It holds every hand, so give a player only a view. */
export class Game extends Table<Seat, Action, View, number[]> {
  constructor(start: Start = {}) {
    super(start, false);
  }

  get setup(): Setup {
    return this.read("setup");
  }

  /** The cards as they were dealt, with their suits, and the wild ranks, shown yet or not. */
  deal(): Required<Deal> {
    return this.read("deal");
  }

  get stakes(): Stakes {
    return this.read("stakes");
  }
}
