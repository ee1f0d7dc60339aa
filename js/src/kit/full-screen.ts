// Filling the screen. The view is laid out at about a laptop's size, and then magnified, so that
// its words grow with its pictures and can be read from the back of a room.

const LAID_OUT_FOR = { width: 800, height: 560 };
/** On a phone held sideways, everything shrinks a little rather than scroll. */
const LEAST_SCALE = 0.7;

export class FullScreen {
  /** The browser won't transform what fills the screen, so `frame` fills it, around `root`. */
  constructor(
    private readonly frame: HTMLElement,
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    frame.addEventListener("fullscreenchange", () => this.fit(), { signal });
    window.addEventListener("resize", () => this.fit(), { signal });
  }

  get isOn(): boolean {
    return (this.frame.getRootNode() as Document | ShadowRoot).fullscreenElement === this.frame;
  }

  toggle(): Promise<void> {
    return this.isOn ? document.exitFullscreen() : this.frame.requestFullscreen();
  }

  /** Calls `listener` on entering and leaving full screen. Returns a function that stops this. */
  subscribe(listener: (isOn: boolean) => void): () => void {
    const notify = () => listener(this.isOn);
    this.frame.addEventListener("fullscreenchange", notify);
    return () => this.frame.removeEventListener("fullscreenchange", notify);
  }

  private fit(): void {
    const { root, isOn } = this;
    const { width, height } = LAID_OUT_FOR;
    const fitting = Math.min(innerHeight / height, Math.max(1, innerWidth / width));
    root.style.setProperty("--magnified", isOn ? `${Math.max(LEAST_SCALE, fitting)}` : null);
    root.toggleAttribute("data-full-screen", isOn);
  }
}

/** How many of the screen's pixels one CSS pixel of `target` covers, magnification included. */
export function pixelRatio(target: Element): number {
  return devicePixelRatio * (Number(getComputedStyle(target).getPropertyValue("--magnified")) || 1);
}
