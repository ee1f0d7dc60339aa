// What a board tells the view that embeds it. They are separate bundles, so it goes by a DOM event.

export interface BoardReport {
  /** How the run ended. Null until then, and while the action that ended it is being animated. */
  outcome: "won" | "lost" | null;
  /** No animation is under way. */
  isCaughtUp: boolean;
  /** Puts the focus on the tray. After `input` "pointer", the board shows no focus ring. */
  focus(input: string): void;
}

const EVENT = "coinrush-board-report";

/** The board calls this when it first shows, and whenever an animation starts or ends. */
export function reportToHost(board: HTMLElement, detail: BoardReport): void {
  board.dispatchEvent(new CustomEvent(EVENT, { detail, bubbles: true }));
}

export function onBoardReport(
  host: HTMLElement,
  call: (report: BoardReport) => void,
  signal: AbortSignal,
): void {
  host.addEventListener(EVENT, (event) => call((event as CustomEvent).detail), { signal });
}
