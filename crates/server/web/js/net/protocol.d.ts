// Version 1 of the server's JSON, as docs/socket-protocol.md describes it.

/** 0 to 53: four times the rank plus the suit, and then the jokers. */
export type Card = number;
export type Seat = number;

export interface Player {
  id: string;
  name: string;
  rating: number;
}

/** A person or a bot's level: one of the two is set. */
export interface Occupant {
  player: Player | null;
  bot: string | null;
}

export interface Play {
  type: "play";
  cards: Card[];
  ranks: string;
  kind: string;
  length: number;
  rank: string;
}

export type Action =
  | Play
  | { type: "pass" }
  | { type: "bid"; bid: number }
  | { type: "double"; yes: boolean }
  | { type: "open"; yes: boolean };

export type Switch = string | number | boolean | null;
export type Rules = Record<string, Switch | Switch[]>;

export interface Settings {
  rules: Rules;
  clock: number;
  pace: string;
  counter: boolean;
  hints: boolean;
  public: boolean;
}

export interface Named {
  id: string;
  name: string;
}

export interface RuleSwitch extends Named {
  about: string;
  group: string;
  control: "toggle" | "choice" | "set";
  choices?: { value: Switch; name: string }[];
}

export interface Options {
  levels: Named[];
  default_level: string;
  settings: Settings;
  presets: (Named & { about: string; common: boolean; rules: Rules })[];
  switches: RuleSwitch[];
  kinds: Named[];
  phrases: { id: string; text: string }[];
  limits: { name: number; chat: number; file: number };
}

export interface RoomSummary {
  code: string;
  host: Player | null;
  preset: string | null;
  settings: Settings;
  playing: boolean;
  seats: (Occupant | null)[];
  spectators: number;
}

export interface Tally {
  games: number;
  wins: number;
}

export interface Stats extends Tally {
  score: number;
  bombs: number;
  springs: number;
  streak: number;
  best_streak: number;
  landlord: Tally;
  farmer: Tally;
}

export interface Profile {
  player: Player;
  stats: Stats;
  rank: number | null;
  rooms: RoomSummary[];
}

export interface Standing extends Tally {
  rank: number;
  player: Player;
}

export interface Outcome extends Occupant {
  score: number;
  rating_change: number | null;
}

export type Side = "landlord" | "farmers";

/** Where a practice game starts: after so many actions of another. */
export interface Origin {
  game: string;
  step: number;
}

export interface PastGame {
  id: string;
  origin?: Origin | null;
  finished: number;
  preset: string | null;
  landlord: Seat;
  winner: Side;
  seats: Outcome[];
  seat: Seat;
}

export interface Invitation {
  link: string;
  qr: string;
  shareable: boolean;
}

export interface RoomSeat extends Occupant {
  score: number;
  ready: boolean;
  online: boolean;
  leaving: boolean;
  autoplay: "chosen" | "timeout" | "away" | null;
}

export interface Room {
  code: string;
  host: Player | null;
  settings: Settings;
  preset: string | null;
  hands: number;
  spectators: number;
  seats: (RoomSeat | null)[];
}

export interface Stakes {
  bid: number;
  robs: number;
  bombs: number;
  open_hand: boolean;
  redoubled: boolean;
  spring: Side | null;
  cap: number | null;
  multiplier: number;
}

export interface GameSeat {
  count: number;
  doubled: boolean;
  multiplier: number;
  last: Action | null;
  cards: Card[] | null;
}

export interface Turn {
  seat: Seat;
  number: number;
  clock: { left_ms: number; total_ms: number } | null;
}

export interface Move {
  seat: Seat;
  action: Action;
}

export interface Game {
  id: string;
  origin: Origin | null;
  phase: "auction" | "doubling" | "opening" | "play" | "over";
  auction: string;
  turn: Turn | null;
  landlord: Seat | null;
  kitty: Card[];
  to_beat: { seat: Seat; action: Play } | null;
  stakes: Stakes;
  seats: GameSeat[];
  result: { winner: Side | null; seats: Outcome[] } | null;
  history?: Move[];
}

export interface Me {
  seat: Seat | null;
  host: boolean;
  cards: Card[];
  actions: Action[];
  counter: Record<string, number> | null;
}

export type GameEvent =
  | { type: "deal" }
  | { type: "over" }
  | { type: "landlord"; seat: Seat }
  | { type: "timeout"; seat: Seat }
  | ({ type: "action" } & Move);

export interface State {
  type: "state";
  seq: number;
  events: GameEvent[];
  room: Room;
  game: Game | null;
  me: Me;
}

export interface Chat {
  type: "chat";
  player: Player;
  seat: Seat | null;
  text: string;
  phrase: string | null;
  at: number;
}

export interface Failure {
  code: string;
  message: string;
}

export interface Checked extends Partial<Failure> {
  cards: Card[];
  plays: Play[];
}

/** What the server sends unasked. */
export type Push =
  | State
  | Chat
  | { type: "welcome"; you: Player; chat: Chat[] }
  | ({ type: "bye"; retry: boolean } & Failure);

/** What a client may ask, and what each request is answered with. */
export interface Requests {
  act: [{ turn: number; action: Action }, unknown];
  check: [{ cards: Card[] }, Checked];
  hint: [object, { turn: number; actions: Action[] }];
  arrange: [object, { groups: Card[][] }];
  autoplay: [{ on: boolean }, unknown];
  ready: [{ ready: boolean }, unknown];
  sit: [{ seat?: Seat }, unknown];
  stand: [object, unknown];
  leave: [object, unknown];
  chat: [{ text: string } | { phrase: string }, unknown];
  configure: [{ settings: Settings }, unknown];
  bot: [{ seat: Seat; level: string }, unknown];
  clear: [{ seat: Seat }, unknown];
  language: [{ language: string }, unknown];
}
