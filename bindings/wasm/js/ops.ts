// The engine protocol, written once for the classic game's types and for those of any variant.

import type {
  Candidate,
  Cards,
  Guess,
  Level,
  MoveInput,
  Objective,
  Pass,
  Phase,
  Play,
  Review,
  Side,
} from "./values.js";

/** The types in which the two differ. */
interface Terms {
  /** The fields that say which game is played. */
  setup: object;
  seat: number;
  role: string;
  play: Play;
  action: unknown;
  /** An entry of `doubles`. */
  double: unknown;
  /** The answer to `double`. */
  doubled: object;
  /** The field `kitty`, once the auction is over. */
  kitty: object;
  /** The further fields of a snapshot. */
  snapshot: object;
  /** The further fields of the answer to `replay`. */
  replayed: object;
}

type Move<T extends Terms> = T["play"] | Pass;
type Given<T extends Terms> = MoveInput<T["play"]>;

interface Search {
  budget?: number;
  time_limit_ms?: number;
}

export interface BotOptions extends Search {
  /** `hard` by default. */
  bot?: Level;
  objective?: Objective;
  seed?: number;
}

interface Auction<T extends Terms> {
  first_bidder?: T["seat"];
  bids?: readonly number[];
}

interface Doubling<T extends Terms> extends Auction<T> {
  doubles?: readonly T["double"][];
}

interface History<T extends Terms> extends Doubling<T> {
  /** Every move from the landlord's first lead, passes included. */
  history: readonly Given<T>[];
  open?: boolean;
}

interface Snapshot<T extends Terms> {
  role: T["role"];
  cards_left: Partial<Record<T["role"], number>>;
  over?: Given<T> | null;
  over_by?: T["role"] | null;
  seen?: Cards;
  kitty?: Cards;
}

type Turn = { hand: Cards } & BotOptions;
type BeforePlay<T extends Terms> = Turn & Doubling<T> & T["kitty"];
type Position<T extends Terms> = Turn &
  ((History<T> & T["kitty"] & { landlord_hand?: Cards | null }) | (Snapshot<T> & T["snapshot"]));
type WholeGame<T extends Terms> = { hands: readonly Cards[]; kitty: Cards } & Partial<History<T>>;

interface Endgame<T extends Terms> extends Search {
  /** Two or three. Of two, the first moves. */
  hands: readonly Cards[];
  landlord?: T["seat"];
  turn?: T["seat"];
  over?: Given<T> | null;
  over_by?: T["seat"] | null;
  detail?: "verdict" | "move" | "full";
}

interface Replayed<T extends Terms> {
  finished: boolean;
  phase: Phase;
  landlord: T["seat"] | null;
  turn: T["seat"] | null;
  winner?: Side | null;
}

/** The fields of each op but the common ones, and its answer. */
interface Own<T extends Terms> {
  classify: [{ cards: Cards }, { readings: T["play"][]; reason?: string }];
  beats: [{ play: Given<T>; over: Given<T> }, { beats: boolean }];
  moves: [{ hand: Cards; over?: Given<T> | null }, { moves: T["play"][] }];
  split: [{ hand: Cards; goal?: "value" | "fewest" }, { plays: T["play"][]; value: number }];
  replay: [WholeGame<T>, Replayed<T> & T["replayed"]];
  bid: [Turn & Auction<T>, { bid: number }];
  double: [BeforePlay<T>, T["doubled"]];
  open: [BeforePlay<T>, { open: boolean }];
  play: [Position<T>, { move: Move<T> }];
  hints: [Position<T>, { hints: Move<T>[] }];
  analyze: [Position<T>, { candidates: Candidate<Move<T>>[]; hidden?: Guess<T["role"]>[] }];
  solve: [Endgame<T>, { wins: boolean; move?: Move<T>; winning?: Move<T>[]; line?: Move<T>[] }];
  review: [
    ({ record: string | object } | WholeGame<T>) & { seat?: T["seat"] } & Omit<BotOptions, "bot">,
    Review<T["seat"], T["action"]>,
  ];
}

export type Op = keyof Own<Terms>;

type Common<T extends Terms> = T["setup"] & { notation?: "common" | "douzero" | "ratel" | "ids" };

/** The fields and the answer of each op. */
export type Ops<T extends Terms> = {
  [Name in Op]: [Own<T>[Name][0] & Common<T>, Own<T>[Name][1]];
};
