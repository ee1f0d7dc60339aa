// Mouse, finger and keys, turned into searching and picking.
import { DOUBLE_TAP } from "../kit/input";
import type { Scene } from "./scene";
import type { Place } from "./state";

/** A touch that moves further or lasts longer than this only moves the lens. It never picks. */
const TAP = { px: 8, ms: 280 };
const KEY_STEP = 6;
const HELD_AFTER_MS = 160;
const HELD_SPEED = { usual: 380, fine: 110 };
const DIRECTIONS: Record<string, Place> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface ControlsListener {
  isPlaying(): boolean;
  search(place: Place, isByFinger: boolean): void;
  pick(place: Place): void;
  pause(): void;
}

export class Controls {
  private touch?: { id: number; x: number; y: number; time: number; isSearch: boolean };
  private lastTap?: PointerEvent;
  private mouse?: MouseEvent;
  private readonly held = new Set<string>();
  private glidedUntil = 0;
  private isFine = false;

  constructor(
    stage: HTMLElement,
    private readonly scene: Scene,
    private readonly listener: ControlsListener,
    signal: AbortSignal,
  ) {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handler: (event: HTMLElementEventMap[Type]) => void,
    ) =>
      stage.addEventListener(type, (event) => listener.isPlaying() && handler(event), { signal });

    on("mousedown", (event) => {
      // The second half of a double click would be a second miss.
      if (event.button === 0 && event.detail <= 1) listener.pick(scene.placeOf(event));
    });
    on("pointerdown", (event) => this.onPress(event));
    on("pointermove", (event) => this.onMove(event));
    on("pointerup", (event) => this.onRelease(event));
    on("pointerleave", () => {
      this.mouse = undefined;
    });
    // Scrolling moves the field under a still mouse. The lens must follow, as a click would.
    const follow = () => this.mouse && listener.search(scene.placeOf(this.mouse), false);
    stage.ownerDocument.addEventListener("scroll", follow, { capture: true, signal });
    on("contextmenu", (event) => this.touch && event.preventDefault());
    on("keydown", (event) => this.onKey(event));
    on("keyup", (event) => {
      this.held.delete(event.key);
      this.isFine = event.shiftKey;
    });
  }

  /** Forget held keys and touches. `mouse` is the click that started play, if a mouse made it. */
  reset(mouse?: MouseEvent): void {
    this.mouse = mouse;
    this.touch = undefined;
    this.held.clear();
  }

  /** Call on each frame: held arrows move the lens, and so does a finger that stays put. */
  advance(now: number): void {
    const { touch } = this;
    if (touch && !touch.isSearch && now - touch.time > TAP.ms) {
      touch.isSearch = true;
      this.listener.search(this.scene.placeOf({ clientX: touch.x, clientY: touch.y }), true);
    }
    if (this.held.size === 0 || now <= this.glidedUntil) return;
    const speed = this.isFine ? HELD_SPEED.fine : HELD_SPEED.usual;
    for (const key of this.held) this.nudge(key, (speed * (now - this.glidedUntil)) / 1000);
    this.glidedUntil = now;
  }

  private onPress(event: PointerEvent): void {
    if (event.pointerType !== "touch" || !event.isPrimary) return;
    event.preventDefault(); // Or the browser would follow the touch with mouse events.
    const { pointerId: id, clientX: x, clientY: y, timeStamp: time } = event;
    this.touch = { id, x, y, time, isSearch: false };
  }

  private onMove(event: PointerEvent): void {
    const { touch } = this;
    const isByFinger = event.pointerType === "touch";
    this.mouse = isByFinger ? undefined : event;
    if (isByFinger) {
      if (event.pointerId !== touch?.id) return;
      touch.isSearch ||= Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > TAP.px;
      if (!touch.isSearch) return;
    }
    this.listener.search(this.scene.placeOf(event), isByFinger);
  }

  private onRelease(event: PointerEvent): void {
    const { touch, scene } = this;
    if (event.pointerId !== touch?.id) return;
    this.touch = undefined;
    if (touch.isSearch || event.timeStamp - touch.time > TAP.ms) return;
    const { lastTap } = this;
    this.lastTap = event;
    // The second half of a double tap would be a second miss.
    const isSoon = lastTap && touch.time - lastTap.timeStamp < DOUBLE_TAP.ms;
    if (isSoon && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.px) return;
    this.listener.pick(scene.lens.seenAt(scene.placeOf(event)));
  }

  private onKey(event: KeyboardEvent): void {
    const { key, shiftKey, repeat } = event;
    this.isFine = shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in DIRECTIONS) {
      if (this.held.size === 0) this.glidedUntil = event.timeStamp + HELD_AFTER_MS;
      if (!this.held.has(key)) this.nudge(key, KEY_STEP);
      this.held.add(key);
    } else if (key === " " || key === "Enter") {
      if (!repeat) this.listener.pick(this.scene.lens.focus);
    } else if (key === "Escape") {
      this.listener.pause();
    } else {
      return;
    }
    event.preventDefault();
  }

  private nudge(key: string, distance: number): void {
    const [[x, y], [dx, dy]] = [this.scene.lens.focus, DIRECTIONS[key] as Place];
    this.mouse = undefined;
    this.listener.search([x + dx * distance, y + dy * distance], false);
  }
}
