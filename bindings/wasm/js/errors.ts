export type ErrorCode =
  | "bad_json"
  | "unknown_op"
  | "bad_field"
  | "bad_cards"
  | "ambiguous_cards"
  | "illegal_play"
  | "impossible_position"
  | "too_large"
  | "limit";

/** Anything that dizhu refuses. The message is in English. */
export class DizhuError extends Error {
  override readonly name = "DizhuError";
  readonly code: ErrorCode;
  /** The field or argument at fault, if it is known. */
  readonly field: string | null;
  /** The message in Chinese, for a refusal by a `Game` that a player may be shown. */
  readonly chinese: string | null;

  constructor(failure: { code: ErrorCode; message: string; field?: string; chinese?: string }) {
    super(failure.message);
    this.code = failure.code;
    this.field = failure.field ?? null;
    this.chinese = failure.chinese ?? null;
  }
}
