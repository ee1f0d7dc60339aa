/** Adds up the time for which it runs. */
export class Stopwatch {
  private earlierMs = 0;
  private runsSince?: number;

  get seconds(): number {
    return this.milliseconds / 1000;
  }

  run(isRunning: boolean): void {
    this.earlierMs = this.milliseconds;
    this.runsSince = isRunning ? performance.now() : undefined;
  }

  /** Goes back to zero, without starting or stopping. */
  reset(): void {
    this.run(this.runsSince !== undefined);
    this.earlierMs = 0;
  }

  private get milliseconds(): number {
    const now = performance.now();
    return this.earlierMs + now - (this.runsSince ?? now);
  }
}
