// Filling the screen. The view is laid out at about a laptop's size, and then magnified, so that
// its words grow with its pictures and can be read from the back of a room.
import { type Language, SHELL_WORDS } from "../words";
import { button, icon, setLabel } from "./dom";

const LAID_OUT_FOR = { width: 800, height: 560 };
/** On a phone held sideways, everything shrinks a little rather than scroll. */
const LEAST_SCALE = 0.7;
const ICONS = {
  enter: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  leave: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
};

export class FullScreen {
  /** For the view to place. It is hidden where the host allows no full screen. */
  readonly button = button("full_screen", () => void this.toggle(), "coinrush-full-screen");
  private language: Language = "en";

  /** The browser won't transform what fills the screen, so `frame` fills it, around `root`. */
  constructor(
    private readonly frame: HTMLElement,
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    this.button.hidden = !document.fullscreenEnabled;
    this.button.append(icon(ICONS.enter));
    frame.addEventListener("fullscreenchange", () => this.fit(), { signal });
    window.addEventListener("resize", () => this.fit(), { signal });
  }

  show(language: Language): void {
    this.language = language;
    const words = SHELL_WORDS[language];
    setLabel(this.button, this.isOn ? words.leaveFullScreen : words.fullScreen);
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
    this.button.querySelector("path")?.setAttribute("d", isOn ? ICONS.leave : ICONS.enter);
    this.show(this.language);
  }
}

/** The screen's pixels to one of `target`'s CSS pixels. */
export function pixelRatio(target: Element): number {
  return devicePixelRatio * (Number(getComputedStyle(target).getPropertyValue("--magnified")) || 1);
}
