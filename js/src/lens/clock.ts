// A level's seconds of play, and where the lens was during them.
import type { Place, Sample } from "./state";

const SAMPLE_EVERY_SECONDS = 1 / 30;

export class Clock {
  private startedAt?: number;
  private path: Sample[] = [];
  private sampledAt = Number.NEGATIVE_INFINITY;

  constructor(private banked: number) {}

  get elapsed(): number {
    const running = this.startedAt === undefined ? 0 : performance.now() - this.startedAt;
    return this.banked + Math.round(running) / 1000;
  }

  start(): void {
    this.startedAt ??= performance.now();
  }

  stop(): void {
    this.banked = this.elapsed;
    this.startedAt = undefined;
  }

  /** Move forward to Python's time, which is later if another view or a cell has played. */
  catchUp(elapsed: number): void {
    if (elapsed <= this.elapsed) return;
    this.banked = elapsed;
    if (this.startedAt !== undefined) this.startedAt = performance.now();
    this.path = [];
  }

  sample([x, y]: Place): void {
    const { elapsed } = this;
    if (elapsed - this.sampledAt < SAMPLE_EVERY_SECONDS) return;
    this.sampledAt = elapsed;
    this.path.push([elapsed, Math.round(x * 10) / 10, Math.round(y * 10) / 10]);
  }

  /** The reading, and the path since the last report. */
  report(): { elapsed: number; path: Sample[] } {
    return { elapsed: this.elapsed, path: this.path.splice(0) };
  }
}
