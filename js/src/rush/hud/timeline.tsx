// A replay's controls: a slider over the game's actions, and playback.
import { Card } from "../../kit/card";
import { FullScreenButton, ICONS, IconButton } from "../../kit/controls";
import { type BoardParts, useHud } from "./context";

const PAUSE_BETWEEN_STEPS_MS = 160;

/** Asks Python for one step after another, each once the last has been answered and animated. */
export class Playback {
  isPlaying = false;
  /** Dragging the slider outruns Python, so only the latest step is kept to be sent. */
  private wanted?: number;
  private nextStep?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly parts: BoardParts,
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.pause());
  }

  get length(): number {
    return this.parts.link.state.timeline?.length ?? 0;
  }

  /** The step that the view shows, or has asked for. */
  get step(): number {
    const { pending, state } = this.parts.link;
    const sent = pending.findLast((intent) => intent.kind === "seek");
    return this.wanted ?? sent?.step ?? state.timeline?.step ?? 0;
  }

  /** Sends or schedules the next step, if one is due. Call it before each render. */
  advance(): void {
    const { link, stage, send } = this.parts;
    if (link.pending.length > 0) return;
    if (this.wanted !== undefined) {
      const step = this.wanted;
      this.wanted = undefined;
      send({ kind: "seek", step });
    } else if (this.step >= this.length || link.health === "gone") {
      this.pause();
    } else if (this.isPlaying && !stage.director.isPlaying) {
      this.nextStep ??= setTimeout(() => {
        this.nextStep = undefined;
        send({ kind: "seek", step: this.step + 1 });
      }, PAUSE_BETWEEN_STEPS_MS);
    }
  }

  seek(step: number): void {
    this.pause();
    this.wanted = step;
    this.onChange();
  }

  toggle(): void {
    if (this.isPlaying) {
      this.pause();
    } else {
      this.isPlaying = true;
      if (this.step === this.length) this.wanted = 0;
    }
    this.onChange();
  }

  private pause(): void {
    clearTimeout(this.nextStep);
    [this.isPlaying, this.nextStep] = [false, undefined];
  }
}

export function Timeline({ playback }: { playback: Playback }) {
  const { link, words } = useHud();
  const { step, length } = playback;
  const isLive = link.health !== "gone";
  const toggle = playback.isPlaying ? "pause" : "play";
  return (
    <div class="coinrush-controls coinrush-timeline">
      <Card>
        <p>{words.step(words.number(step), words.number(length))}</p>
        <input
          type="range"
          data-action="seek"
          min={0}
          max={length}
          value={step}
          aria-label={words.timeline}
          onInput={({ currentTarget }) => playback.seek(currentTarget.valueAsNumber)}
        />
      </Card>
      <div class="coinrush-tools">
        <IconButton
          name="step_back"
          icon={ICONS.back}
          label={words.stepBack}
          act={isLive && step > 0 && (() => playback.seek(step - 1))}
          data-repeats
        />
        <IconButton
          name="play_pause"
          icon={ICONS[toggle]}
          label={words[toggle]}
          act={isLive && length > 0 && (() => playback.toggle())}
        />
        <IconButton
          name="step_forward"
          icon={ICONS.forward}
          label={words.stepForward}
          act={isLive && step < length && (() => playback.seek(step + 1))}
          data-repeats
        />
        <FullScreenButton />
      </div>
    </div>
  );
}
