import { json, native } from "./load.js";
import { Referee } from "./native.js";
import type { Phase, Side } from "./values.js";

/** A record in its JSON form. */
export type GameRecord = Record<string, unknown>;

interface Start {
  seed?: number | bigint;
  record?: string | GameRecord;
  hands?: readonly string[];
}

interface Status<Seat, Scores> {
  phase: Phase;
  turn: Seat | null;
  landlord: Seat | null;
  winner: Side | null;
  scores: Scores;
}

function referee(start: Start, isClassic: boolean): Referee {
  const only = (...known: string[]) => {
    const unknown = Object.keys(start).find((name) => !known.includes(name));
    if (unknown) throw new TypeError(`a game takes ${known.join(", ")} here, not ${unknown}`);
  };
  if (typeof start !== "object") throw new TypeError("a game takes options: { rules, seed }");
  if ("record" in start) {
    only("record");
    const { record } = start;
    return Referee.recorded(typeof record === "string" ? record : json(record), isClassic);
  }
  const setup = isClassic ? ["rules"] : ["variant", "dealing", "rules"];
  if ("hands" in start) {
    only(...setup, "hands", "kitty", ...(isClassic ? [] : ["wilds"]), "first_bidder");
    return Referee.dealt(json(start), isClassic);
  }
  only(...setup, "seed");
  const { seed, ...game } = start;
  return Referee.shuffled(json(game), seed?.toString(), isClassic);
}

/** What the classic `Game` and `variant.Game` share, which is all but their types. */
export abstract class Table<Seat, Action, View, Scores> {
  readonly #referee: Referee;

  protected constructor(start: Start, isClassic: boolean) {
    this.#referee = native(() => referee(start, isClassic));
  }

  protected read<Part>(part: "status" | "setup" | "deal" | "stakes" | "json"): Part {
    return JSON.parse(this.#referee[part]());
  }

  get #status(): Status<Seat, Scores> {
    return this.read("status");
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

  /** The side that won, if one has. */
  get winner(): Side | null {
    return this.#status.winner;
  }

  /** What each seat won or lost. All are 0 until the game is over. */
  get scores(): Scores {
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
    return this.read("json");
  }

  /** Frees the game's memory now, which otherwise waits for the garbage collector. */
  free(): void {
    this.#referee.free();
  }
}
