import { query } from "./engine.js";
import { DizhuError } from "./errors.js";
import type { View } from "./game.js";
import type { BotOptions } from "./protocol.js";
import type { Action, Candidate, Level, Move } from "./values.js";

/** A player. It remembers nothing, so one bot can serve any seat at any table. */
export class Bot {
  readonly #options: BotOptions;

  constructor(level: Level = "hard", options: Omit<BotOptions, "bot"> = {}) {
    this.#options = { ...options, bot: level };
  }

  /** A legal action in any phase, for the view of the seat to act. */
  decide(view: View): Action {
    switch (view.phase) {
      case "auction":
        return query("bid", this.#auction(view));
      case "doubling":
        return query("double", this.#beforePlay(view));
      case "opening":
        return query("open", this.#beforePlay(view));
      default:
        return query("play", this.#position(view)).move;
    }
  }

  /** The moves worth suggesting, best first. */
  hints(view: View): Move[] {
    return query("hints", this.#position(view)).hints;
  }

  /** Every legal move with its chance of winning and its expected score, best first. */
  analyze(view: View): Candidate[] {
    return query("analyze", this.#position(view)).candidates;
  }

  #auction({ rules, hand, history, seat, turn }: View) {
    if (turn !== seat) {
      const message = turn === null ? "the game is over" : `it is not seat ${seat}'s turn`;
      throw new DizhuError({ code: "illegal_play", message });
    }
    return {
      ...this.#options,
      // One seed for every turn would have `random` make the same draw each time.
      seed: (this.#options.seed ?? 0) + history.length,
      rules,
      hand,
      first_bidder: history[0]?.seat ?? seat,
      bids: history.flatMap((event) => ("bid" in event ? [event.bid] : [])),
    };
  }

  #beforePlay(view: View) {
    const doubles = view.history.flatMap((event) => ("double" in event ? [event.double] : []));
    return { ...this.#auction(view), kitty: view.kitty, doubles };
  }

  #position(view: View) {
    if (view.phase !== "play" && view.phase !== "over") {
      throw new DizhuError({ code: "illegal_play", message: "the card play has not started" });
    }
    const history = view.history.flatMap(({ seat: _seat, suited: _suited, ...action }) =>
      "kind" in action ? [action] : [],
    );
    return { ...this.#beforePlay(view), history, landlord_hand: view.open_hand };
  }
}
