import type {
  BySeat,
  Candidate,
  Cards,
  Guess,
  Level,
  Move,
  MoveInput,
  Objective,
  Phase,
  Play,
  Review,
  Role,
  Rules,
  Seat,
  Side,
  Stakes,
} from "./values.js";

interface Common {
  rules?: Rules;
  notation?: "common" | "douzero" | "ratel" | "ids";
}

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

interface Auction {
  first_bidder?: Seat;
  bids?: readonly number[];
}

interface BeforePlay extends Auction {
  kitty: Cards;
  doubles?: readonly boolean[];
}

interface History extends BeforePlay {
  /** Every move from the landlord's first lead, passes included. */
  history: readonly MoveInput[];
  open?: boolean;
}

interface Snapshot {
  role: Role;
  cards_left: Partial<Record<Role, number>>;
  over?: MoveInput | null;
  over_by?: Role | null;
  seen?: Cards;
  kitty?: Cards;
}

type Turn = { hand: Cards } & BotOptions;
type Position = Turn & ((History & { landlord_hand?: Cards | null }) | Snapshot);
type WholeGame = { hands: readonly Cards[]; kitty: Cards } & Partial<History>;

interface Endgame extends Search {
  /** Two or three. Of two, the first moves. */
  hands: readonly Cards[];
  landlord?: Seat;
  turn?: Seat;
  over?: MoveInput | null;
  over_by?: Seat | null;
  detail?: "verdict" | "move" | "full";
}

interface Replayed {
  finished: boolean;
  phase: Phase;
  landlord: Seat | null;
  turn: Seat | null;
  stakes: Stakes;
  scores?: BySeat<number>;
  winner?: Side | null;
}

/** The fields and the answer of each op. */
interface Ops {
  classify: [{ cards: Cards }, { readings: Play[]; reason?: string }];
  beats: [{ play: MoveInput; over: MoveInput }, { beats: boolean }];
  moves: [{ hand: Cards; over?: MoveInput | null }, { moves: Play[] }];
  split: [{ hand: Cards; goal?: "value" | "fewest" }, { plays: Play[]; value: number }];
  replay: [WholeGame, Replayed];
  bid: [Turn & Auction, { bid: number }];
  double: [Turn & BeforePlay, { double: boolean }];
  open: [Turn & BeforePlay, { open: boolean }];
  play: [Position, { move: Move }];
  hints: [Position, { hints: Move[] }];
  analyze: [Position, { candidates: Candidate[]; hidden?: Guess[] }];
  solve: [Endgame, { wins: boolean; move?: Move; winning?: Move[]; line?: Move[] }];
  review: [
    ({ record: string | object } | WholeGame) & { seat?: Seat } & Omit<BotOptions, "bot">,
    Review,
  ];
}

export type Op = keyof Ops;
export type Query<Name extends Op> = Ops[Name][0] & Common;
export type Answer<Name extends Op> = Ops[Name][1];
