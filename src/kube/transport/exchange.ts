import type { Readable } from 'node:stream';
import type { HttpResponse } from '../connection.ts';

export interface Outgoing {
  method: string;
  path: string;
  headers: Record<string, string | string[]>;
  body: string | undefined;
  signal: AbortSignal;
  /** A watch, whose silence is no sign of trouble. */
  isLongLived: boolean;
}

export interface Incoming extends HttpResponse<Readable> {
  /** Once the body has ended: did the server end it, or was it cut off? */
  isWhole: () => boolean;
}

/** The server has said that it did nothing with the request, so even a write may be sent again. */
export class TurnedAway extends Error {
  constructor() {
    super('The server turned the request away');
  }
}

/** How long silence is borne, in milliseconds. */
export interface Patience {
  dial: number;
  /** The period at which an HTTP/2 connection is checked for signs of life. */
  heartbeat: number;
  /** For one request. The API server itself gives up after a minute, and sends bookmarks as often. */
  answer: number;
}

export const USUAL_PATIENCE: Patience = { dial: 10_000, heartbeat: 1000, answer: 75_000 };

export function silence(milliseconds: number): Error {
  return new Error(`The server sent nothing for ${milliseconds / 1000} s`);
}
