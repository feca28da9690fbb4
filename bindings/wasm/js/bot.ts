import { DizhuError } from "./errors.js";
import type { View } from "./game.js";
import type { BotOptions } from "./protocol.js";
import type { Action, Candidate, Level, Move } from "./values.js";
import { query } from "./variant/engine.js";
import type * as variant from "./variant/index.js";

type AnyView = View | variant.View;

/** A player of any game. It remembers nothing, so one bot can serve any seat at any table. */
export class Bot {
  readonly #options: BotOptions;

  constructor(level: Level = "hard", options: Omit<BotOptions, "bot"> = {}) {
    this.#options = { ...options, bot: level };
  }

  /** A legal action in any phase, for the view of the seat to act. */
  decide(view: variant.View): variant.Action;
  decide(view: View): Action;
  decide(view: AnyView): variant.Action {
    switch (view.phase) {
      case "auction":
        return query("bid", this.#auction(view));
      case "doubling": {
        const { double, factor } = query("double", this.#beforePlay(view));
        return factor ? { factor } : { double };
      }
      case "opening":
        return query("open", this.#beforePlay(view));
      default:
        return query("play", this.#position(view)).move;
    }
  }

  /** The moves worth suggesting, best first. */
  hints(view: variant.View): variant.Move[];
  hints(view: View): Move[];
  hints(view: AnyView): variant.Move[] {
    return query("hints", this.#position(view)).hints;
  }

  /** Every legal move with its chance of winning and its expected score, best first. */
  analyze(view: variant.View): Candidate<variant.Move>[];
  analyze(view: View): Candidate[];
  analyze(view: AnyView): Candidate<variant.Move>[] {
    return query("analyze", this.#position(view)).candidates;
  }

  #auction(view: AnyView) {
    const { hand, seat, turn } = view;
    const history: variant.Event[] = view.history;
    if (turn !== seat) {
      const message = turn === null ? "the game is over" : `it is not seat ${seat}'s turn`;
      throw new DizhuError({ code: "illegal_play", message });
    }
    return {
      ...this.#options,
      ...("setup" in view ? { ...view.setup, wilds: view.wilds } : { rules: view.rules }),
      // One seed for every turn would have `random` make the same draw each time.
      seed: (this.#options.seed ?? 0) + history.length,
      hand,
      first_bidder: history[0]?.seat ?? seat,
      bids: history.flatMap((event) => ("bid" in event ? [event.bid] : [])),
    };
  }

  #beforePlay(view: AnyView) {
    // A flush in the kitty can raise the stake.
    const kitty = "kitty_cards" in view ? view.kitty_cards.join(" ") : view.kitty;
    return { ...this.#auction(view), kitty: kitty || null, doubles: view.history.flatMap(doubles) };
  }

  #position(view: AnyView) {
    if (view.phase !== "play" && view.phase !== "over") {
      throw new DizhuError({ code: "illegal_play", message: "the card play has not started" });
    }
    const history = view.history.flatMap(({ seat: _seat, suited: _suited, ...action }) =>
      "kind" in action ? [action] : [],
    );
    return { ...this.#beforePlay(view), history, landlord_hand: view.open_hand };
  }
}

/** What an event adds to a query's `doubles`. */
function doubles(event: variant.Event): (boolean | variant.Factor | null)[] {
  if ("double" in event) return [event.double];
  if ("factor" in event) return [event.factor];
  return "sealed" in event ? [null] : [];
}
