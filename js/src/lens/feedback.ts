// Flashes, the shake and toasts, over the stage.
import { element } from "../kit/dom";
import { prefersReducedMotion } from "../kit/theme";
import { FIELD, type Place } from "./state";

const FLASHES = {
  hit: { color: "rgba(255,210,90,0.55)", ms: 240 },
  miss: { color: "rgba(255,30,30,0.45)", ms: 140 },
};
const SHAKE = { offsets: [0, 6, -5, 3.5, -2, 1, 0], ms: 180 };
const TOAST_MS = 900;
const TOAST_AWAY = 70;

export function giveFeedback(
  stage: HTMLElement,
  kind: "hit" | "miss",
  [x, y]: Place,
  text: string,
): void {
  const percent = (share: number) => `${100 * Math.min(0.92, Math.max(0.08, share))}%`;
  const top = y > 2 * TOAST_AWAY ? y - TOAST_AWAY : y + 1.4 * TOAST_AWAY;
  const style = `left: ${percent(x / FIELD.width)}; top: ${percent(top / FIELD.height)}`;
  const toast = element("div", { class: "lenshunt-toast", "data-kind": kind, style }, text);
  stage.append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
  if (prefersReducedMotion()) return;

  const { color, ms } = FLASHES[kind];
  const flash = element("div", { class: "lenshunt-flash", style: `background: ${color}` });
  toast.before(flash);
  flash.animate({ opacity: [1, 0] }, ms).onfinish = () => flash.remove();
  toast.animate({ marginTop: ["0px", "-18px"], opacity: [1, 1, 1, 0] }, TOAST_MS);
  if (kind === "miss") stage.animate({ translate: SHAKE.offsets.map((px) => `${px}px`) }, SHAKE.ms);
}
