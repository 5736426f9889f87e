/** How long Landfall bears with GitHub. All times are in milliseconds. */
export interface Patience {
  /** For a merged commit to be linked to its pull request. */
  lookupMs: number;
  /** What one second of back-off or of `Retry-After` lasts. */
  secondMs: number;
  /** For the answer to one request. */
  requestMs: number;
}

export const PATIENCE: Patience = { lookupMs: 30_000, secondMs: 1000, requestMs: 30_000 };
