// The browser's end of the bridge: whole states come in, and numbered intents go out in order.

/** What every state carries. `refused` and `error` are about that revision alone. */
export interface Envelope {
  revision: number;
  answered: Record<string, number>;
  language: "en" | "zh" | null;
  theme: "light" | "dark" | null;
  refused?: { view: string; reason: string };
  error?: string;
}

/** "silent" is a kernel that has been busy for so long that it may be gone. */
export type Health = "ready" | "busy" | "silent" | "gone";

export interface Transport<State> {
  state(): State;
  assets(): unknown;
  send(message: object): void;
  listen(listener: {
    onState(): void;
    onPong(): void;
    /** These two come only from hosts that show their kernel. */
    onKernelBusy(): void;
    onKernelGone(): void;
  }): void;
}

export interface LinkListener<State> {
  /** `isNext` is false if revisions were skipped, so that the state's events can't be played. */
  onState(state: State, isNext: boolean): void;
  onHealth(health: Health): void;
}

export const MAX_UNANSWERED = 3;
const MAX_WAITING = 12;
const BUSY_AFTER_MS = 650;
const SILENT_AFTER_MS = 10_000;
const TICK_MS = 50;

interface Entry<Intent> {
  intent: Intent;
  number: number;
  seen: number;
}

export class Link<State extends Envelope, Intent extends { kind: string }> {
  readonly view = Math.random().toString(36).slice(2, 12);
  health: Health = "ready";
  state: State;
  private unanswered: Entry<Intent>[] = [];
  private waiting: Entry<Intent>[] = [];
  private count = 0;
  private isPinging = false;
  private timer?: ReturnType<typeof setInterval>;
  private listener?: LinkListener<State>;

  constructor(
    private readonly transport: Transport<State>,
    signal: AbortSignal,
  ) {
    this.state = transport.state();
    signal.addEventListener("abort", () => this.stopTimer());
  }

  /** `wantsHealth` keeps boards that nobody can see from pinging a busy kernel. */
  listen(listener: LinkListener<State>, wantsHealth: () => boolean = () => false): void {
    this.listener = listener;
    this.transport.listen({
      onState: () => this.receive(),
      onPong: () => this.heardBack(),
      onKernelBusy: () => wantsHealth() && this.ping(),
      onKernelGone: () => {
        this.stopTimer();
        this.unanswered = [];
        this.setHealth("gone");
      },
    });
  }

  /** What is bulky and seldom changes. It arrives before the state that needs it. */
  assets<Assets>(): Assets {
    return this.transport.assets() as Assets;
  }

  /** Intents that Python has not answered yet, oldest first. */
  get pending(): Intent[] {
    return [...this.unanswered, ...this.waiting].map((entry) => entry.intent);
  }

  /** Quick play may run well ahead of Python; impatience with a busy kernel may not. */
  get acceptsIntents(): boolean {
    if (this.health === "ready") return this.waiting.length < MAX_WAITING;
    return this.health !== "gone" && this.unanswered.length < MAX_UNANSWERED;
  }

  send(intent: Intent): boolean {
    if (!this.acceptsIntents) return false;
    this.waiting.push({ intent, number: ++this.count, seen: this.state.revision });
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

  private flush(): void {
    for (const entry of this.waiting.splice(0, MAX_UNANSWERED - this.unanswered.length)) {
      this.unanswered.push(entry);
      const { intent, number, seen } = entry;
      this.transport.send({ ...intent, view: this.view, number, seen });
    }
    this.expectAnswer();
  }

  private receive(): void {
    const previous = this.state.revision;
    this.state = this.transport.state();
    const answered = this.state.answered[this.view] ?? 0;
    const before = this.unanswered.length;
    this.unanswered = this.unanswered.filter((entry) => entry.number > answered);
    this.listener?.onState(this.state, this.state.revision === previous + 1);
    // A busy cell may well send states, so only an answer shows that Python is listening.
    if (this.unanswered.length < before) this.heardBack();
  }

  private heardBack(): void {
    if (this.health === "gone") return;
    this.isPinging = false;
    this.stopTimer();
    this.setHealth("ready");
    this.flush();
  }

  private expectAnswer(): void {
    if (this.timer !== undefined || !(this.isPinging || this.unanswered.length > 0)) return;
    // Ticks, not the clock: a page that is stalled by a slow frame couldn't have heard an answer.
    let waited = 0;
    this.timer = setInterval(() => {
      waited += TICK_MS;
      if (waited >= SILENT_AFTER_MS) {
        this.stopTimer();
        this.setHealth("silent");
      } else if (waited >= BUSY_AFTER_MS && this.health === "ready") {
        this.setHealth("busy");
      }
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
