// A view's connection to Python: whole states come in, and numbered intents go out in order.
import type { KernelListener } from "./hosts";
import type { Envelope } from "./python.generated";

export type { Envelope };

/** Whether the kernel is answering. "silent" means busy for so long that it may be gone. */
export type Health = "ready" | "busy" | "silent" | "gone";

export interface Transport<State> {
  state(): State;
  assets(): unknown;
  send(message: object): void;
  /** Whether a cell is running. Always false in hosts that hide their kernel. */
  isKernelBusy(): boolean;
  listen(listener: KernelListener & { onState(): void; onPong(): void }): void;
}

export interface LinkListener<State> {
  /** `isNext` is false if revisions were skipped, so that the state's events can't be played. */
  onState(state: State, isNext: boolean): void;
  onHealth(health: Health): void;
  /** Called after recovering from lost messages. Send again whatever Python must know. */
  onSynced?(): void;
}

export const MAX_UNANSWERED = 3;
const MAX_WAITING = 12;
const BUSY_AFTER_MS = 650;
const SILENT_AFTER_MS = 10_000;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 60_000;
const TICK_MS = 50;

interface Entry<Intent> {
  intent: Intent;
  seen: number;
}

export class Link<State extends Envelope, Intent extends { kind: string }> {
  readonly view = Math.random().toString(36).slice(2, 12);
  health: Health = "ready";
  state: State;
  private unanswered: (Entry<Intent> & { number: number })[] = [];
  private waiting: Entry<Intent>[] = [];
  private count = 0;
  private isPinging = false;
  /** Whether to ask for the whole state, because an answer is so late that it may be lost. */
  private needsSync = false;
  /** The number of the latest sync, until it is answered. */
  private syncNumber?: number;
  private timer?: ReturnType<typeof setInterval>;
  private listener?: LinkListener<State>;

  constructor(
    private readonly transport: Transport<State>,
    signal: AbortSignal,
  ) {
    this.state = transport.state();
    signal.addEventListener("abort", () => this.stopTimer());
  }

  /** Starts receiving. When the kernel turns busy, it is pinged only if `wantsHealth()`. */
  listen(listener: LinkListener<State>, wantsHealth: () => boolean = () => false): void {
    this.listener = listener;
    this.transport.listen({
      onState: () => this.receive(),
      onPong: () => this.onPong(),
      onKernelBusy: () => wantsHealth() && this.ping(),
      onReconnected: () => this.sync(),
      onKernelGone: () => {
        this.stopTimer();
        this.unanswered = [];
        this.setHealth("gone");
      },
    });
    this.sendReceipt();
  }

  /** Bulky data that seldom changes. It arrives before the state that needs it. */
  assets<Assets>(): Assets {
    return this.transport.assets() as Assets;
  }

  /** Intents that Python has not answered yet, oldest first. */
  get pending(): Intent[] {
    return [...this.unanswered, ...this.waiting].map((entry) => entry.intent);
  }

  /** Whether `send` would take another intent. Far fewer may queue while the kernel is busy. */
  get acceptsIntents(): boolean {
    // The player may be looking at a predicted move that Python never got.
    if (this.syncNumber !== undefined && this.unanswered.length > 0) return false;
    if (this.health === "ready") return this.waiting.length < MAX_WAITING;
    return this.health !== "gone" && this.unanswered.length < MAX_UNANSWERED;
  }

  send(intent: Intent): boolean {
    if (!this.acceptsIntents) return false;
    this.waiting.push({ intent, seen: this.state.revision });
    this.flush();
    return true;
  }

  /** Find out whether the kernel would answer, before the player depends on it. */
  ping(): void {
    if (this.isPinging || this.health === "gone") return;
    this.isPinging = true;
    this.transport.send({ kind: "ping" });
    this.expectAnswer();
  }

  /** Numbers an intent and sends it. Python takes a gap in the numbers for a lost intent. */
  private transmit(intent: { kind: string }, seen: number): number {
    const number = ++this.count;
    this.transport.send({ ...intent, view: this.view, number, seen });
    return number;
  }

  private flush(): void {
    for (const entry of this.waiting.splice(0, MAX_UNANSWERED - this.unanswered.length)) {
      this.unanswered.push({ ...entry, number: this.transmit(entry.intent, entry.seen) });
    }
    this.expectAnswer();
  }

  /** Ask for the whole state. Its answer also settles all earlier intents, lost or not. */
  private sync(): void {
    if (this.health === "gone") return;
    this.needsSync = false;
    this.waiting = [];
    this.syncNumber = this.transmit({ kind: "sync" }, this.state.revision);
    this.expectAnswer();
  }

  private receive(): void {
    const previous = this.state.revision;
    this.state = this.transport.state();
    const answered = this.state.answered[this.view] ?? 0;
    const before = this.unanswered.length;
    this.unanswered = this.unanswered.filter((entry) => entry.number > answered);
    const isSynced = this.syncNumber !== undefined && this.syncNumber <= answered;
    if (isSynced) [this.syncNumber, this.needsSync] = [undefined, false];
    const isAnswer = isSynced || this.unanswered.length < before;
    this.listener?.onState(this.state, this.state.revision === previous + 1);
    this.sendReceipt();
    // A busy cell may well send states, so only an answer shows that Python is listening.
    if (isAnswer) this.onAnswer();
    if (isSynced) this.listener?.onSynced?.();
  }

  private sendReceipt(): void {
    const { wantsReceipt, revision } = this.state;
    if (wantsReceipt && this.health !== "gone") this.transport.send({ kind: "receipt", revision });
  }

  private onPong(): void {
    if (this.needsSync) this.sync();
    this.onAnswer();
  }

  private onAnswer(): void {
    if (this.health === "gone") return;
    this.isPinging = false;
    this.stopTimer();
    this.setHealth("ready");
    this.flush();
  }

  private expectAnswer(): void {
    const isAwaited = this.isPinging || this.unanswered.length > 0 || this.syncNumber !== undefined;
    if (this.timer !== undefined || !isAwaited) return;
    // Count ticks, not time: a page that a slow frame has stalled could not receive an answer.
    let waited = 0;
    let waitedWhileIdle = 0;
    let retryAt = FIRST_RETRY_MS;
    this.timer = setInterval(() => {
      waited += TICK_MS;
      if (!this.transport.isKernelBusy()) waitedWhileIdle += TICK_MS;
      if (waitedWhileIdle >= retryAt) {
        // A ping costs Python next to nothing, so the sync waits until one is answered.
        retryAt += Math.min(retryAt, LONGEST_RETRY_MS);
        this.needsSync = true;
        this.transport.send({ kind: "ping" });
      }
      if (waited >= BUSY_AFTER_MS) this.setHealth(waited >= SILENT_AFTER_MS ? "silent" : "busy");
    }, TICK_MS);
  }

  private stopTimer(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private setHealth(health: Health): void {
    if (health === this.health) return;
    this.health = health;
    if (health !== "ready") this.waiting = [];
    this.listener?.onHealth(health);
  }
}
