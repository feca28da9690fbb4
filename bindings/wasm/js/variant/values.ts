import type * as classic from "../values.js";

export type Variant = "classic" | "wild" | "double_wild" | "two_player" | "four_player";
export type Dealing = "fair" | "clumped";

/** In the order of play. A variant has the first two, three or four. */
export type Seat = 0 | 1 | 2 | 3;

/** With four players `across` sits between `down` and `up`. With two, the farmer is `down`. */
export type Role = classic.Role | "across";

/** How a bomb is made in a game with wild cards, from the lowest to the highest. */
export type Grade = "soft" | "hard" | "mixed" | "wild";

/** What a seat chooses in a secret doubling. */
export type Factor = 1 | 2 | 4;

/** `cards` leave the hand, and the rest says what they stand for. */
export interface Play extends classic.Play {
  /** Only a bomb has it, and only in a game with wild cards. */
  grade?: Grade;
}

export type Move = Play | classic.Pass;

export type Action = Move | Exclude<classic.Action, classic.Move> | { factor: Factor };

export interface Switches extends classic.Switches {
  secret_doubling: boolean;
  kitty_bonus: boolean;
  forced_bid: boolean;
  kitty_after_doubling: boolean;
  handicap: 0 | 1;
  bomb_limits: boolean;
}

/** A preset and changes to it. With no preset, the changes are to the variant's own rules. */
export type Rules = string | ({ preset?: string } & Partial<Switches>);

/** All that is agreed before the deal. */
export interface SetupInput {
  /** `classic` by default. */
  variant?: Variant;
  /** `fair` by default. */
  dealing?: Dealing;
  rules?: Rules;
}

export interface Setup extends Required<SetupInput> {
  /** Every switch that has a meaning in the variant. */
  rules: Partial<Switches>;
}

/** Something that multiplies the stake for everybody. */
export interface Cause {
  kind: "rob" | "kitty" | "open_hand" | "bomb" | "spring" | "anti_spring";
  count: number;
  /** What it multiplies the stake by, all `count` times together. */
  factor: number;
}

/** The bid, and all that has raised it. */
export interface Stakes extends Omit<classic.Stakes, "doubled"> {
  variant: Variant;
  landlord: Seat | null;
  /** What the multiplier applies to: the bid, to which with two players each rob adds one. */
  base: number;
  causes: Cause[];
  /** The product of the causes, up to the cap. The players' own doubles are not in it. */
  multiplier: number;
  doubled: boolean[];
  /** By seat, once all have chosen in a secret doubling. Otherwise each is 1. */
  factors: Factor[];
  kitty_bonus: number;
  bomb_factor: number;
}
