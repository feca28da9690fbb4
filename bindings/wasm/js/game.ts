import { json, native } from "./load.js";
import { Referee } from "./native.js";
import type {
  Action,
  BySeat,
  Phase,
  Play,
  Role,
  Rules,
  Seat,
  Side,
  Stakes,
  Switches,
} from "./values.js";

/** An action that was taken. A play also has its cards with their suits. */
export type Event = Action & { seat: Seat; suited?: string };

/** A record in its JSON form. */
export type GameRecord = Record<string, unknown>;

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

type Status = Pick<Game, "phase" | "turn" | "landlord" | "winner" | "scores">;

function referee(start: Start): Referee {
  const only = (...known: string[]) => {
    const unknown = Object.keys(start).find((name) => !known.includes(name));
    if (unknown) throw new TypeError(`a game takes ${known.join(", ")} here, not ${unknown}`);
  };
  if (typeof start !== "object") throw new TypeError("a game takes options: { rules, seed }");
  if ("record" in start) {
    only("record");
    return Referee.recorded(typeof start.record === "string" ? start.record : json(start.record));
  }
  const rules = json(start.rules ?? "standard");
  if ("hands" in start) {
    only("rules", "hands", "kitty", "first_bidder");
    const { hands, kitty, first_bidder = 0 } = start;
    return Referee.dealt(rules, json(hands), json(kitty), json(first_bidder));
  }
  only("rules", "seed");
  return Referee.shuffled(rules, start.seed?.toString());
}

/** The referee of one game. It holds every hand, so give a player only a {@link Game.view}. */
export class Game {
  readonly #referee: Referee;

  constructor(start: Start = {}) {
    this.#referee = native(() => referee(start));
  }

  get #status(): Status {
    return JSON.parse(this.#referee.status());
  }

  get phase(): Phase {
    return this.#status.phase;
  }

  /** The seat that acts next, or null once the game is over. */
  get turn(): Seat | null {
    return this.#status.turn;
  }

  get landlord(): Seat | null {
    return this.#status.landlord;
  }

  /** The side that went out first, if one has. */
  get winner(): Side | null {
    return this.#status.winner;
  }

  /** What each seat won or lost. All are 0 until the game is over. */
  get scores(): BySeat<number> {
    return this.#status.scores;
  }

  view(seat: Seat): View {
    return JSON.parse(native(() => this.#referee.view(json(seat))));
  }

  /**
   * Takes the action of the seat whose turn it is. A move may be text, as a person would type it.
   * A refused action changes nothing.
   */
  apply(action: Action | string): void {
    native(() => this.#referee.apply(json(action)));
  }

  /** The game written down for people. */
  record(language: "en" | "zh" = "en"): string {
    return native(() => this.#referee.text(json(language)));
  }

  /**
   * The record in its JSON form. This is not `toJSON`, so that a game inside a message does not
   * give away every hand.
   */
  save(): GameRecord {
    return JSON.parse(this.#referee.json());
  }

  /** Frees the game's memory now, which otherwise waits for the garbage collector. */
  free(): void {
    this.#referee.free();
  }
}
