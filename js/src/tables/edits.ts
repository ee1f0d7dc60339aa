// Sends the editors' intents. A drag is previewed while it is held, and applied once, at its end.
import type { Link } from "../kit/link";
import type { Intent, State } from "./python.generated";

type WithoutFlag<Each> = Each extends { is_held: boolean } ? Omit<Each, "is_held"> : never;
/** An intent that can be held. */
export type Edit = WithoutFlag<Intent>;

export class Edits {
  private held?: Edit;
  private reported?: Edit;

  constructor(
    private readonly link: Pick<Link<State, Intent>, "send" | "pending">,
    private readonly redraw: () => void,
  ) {}

  /** What the player has done and Python has yet to show, oldest first. */
  get unanswered(): (Intent | Edit)[] {
    return this.held ? [...this.link.pending, this.held] : this.link.pending;
  }

  send(intent: Intent): void {
    this.link.send(intent);
    this.redraw();
  }

  /** Previews `edit`, in place of the one that was held before. */
  hold(edit: Edit): void {
    if (JSON.stringify(edit) === JSON.stringify(this.held)) return;
    this.held = edit;
    this.report();
    this.redraw();
  }

  /** Applies the held edit, if there is one. */
  readonly commit = (): void => {
    if (this.held) this.end({ ...this.held, is_held: false });
  };

  readonly cancel = (): void => {
    if (this.held) this.end({ kind: "release" });
  };

  /** Tells Python what is held. Each report waits for the last one's answer, so none queue up. */
  report(): void {
    if (!this.held || this.held === this.reported || this.link.pending.length > 0) return;
    if (this.link.send({ ...this.held, is_held: true })) this.reported = this.held;
  }

  private end(intent: Intent): void {
    this.held = undefined;
    this.send(intent);
  }
}
