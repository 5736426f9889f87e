import { keyOf } from '../../model/object.ts';
import type { Pending, Progress } from '../../model/progress.ts';

/** What all the running waits are waiting for. It is reported when it has changed, and not too often. */
export class WaitingBoard {
  readonly #pending = new Map<object, Pending>();
  readonly #onProgress: (event: Progress) => void;
  readonly #intervalMs: number;
  #reported = '';
  #reportedAt = -Infinity;
  #timer: NodeJS.Timeout | undefined;

  constructor(onProgress: (event: Progress) => void, intervalMs: number) {
    this.#onProgress = onProgress;
    this.#intervalMs = intervalMs;
  }

  post(owner: object, pending: Pending): void {
    if (this.#pending.get(owner)?.status === pending.status) return;
    this.#pending.set(owner, pending);
    this.#schedule();
  }

  withdraw(owner: object): void {
    if (!this.#pending.delete(owner)) return;
    if (this.#pending.size > 0) {
      this.#schedule();
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#reported = '';
    }
  }

  #schedule(): void {
    this.#timer ??= setTimeout(
      () => this.#report(),
      Math.max(this.#reportedAt + this.#intervalMs - performance.now(), 0),
    );
  }

  #report(): void {
    this.#timer = undefined;
    const pending = [
      ...new Map([...this.#pending.values()].map((item) => [keyOf(item.object), item])).values(),
    ];
    const text = JSON.stringify(pending);
    if (text === this.#reported) return;
    this.#reported = text;
    this.#reportedAt = performance.now();
    this.#onProgress({ type: 'waiting', pending });
  }
}
