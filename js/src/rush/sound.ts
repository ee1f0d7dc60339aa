// Synthesised sound. Nothing is created, let alone heard, until the player turns it on.

/** A major pentatonic scale, so that the steps of a chain climb a tune. */
const SEMITONES = [0, 2, 4, 7, 9];
const C5 = 523.25;

// Browsers allow few audio contexts, so all boards share one.
let speakers: AudioContext | undefined;

/** iOS stops the audio for a call or a locked screen, and may restart it only during a press. */
function openSpeakers(): AudioContext {
  const context = new AudioContext();
  const resume = () => context.state === "running" || context.resume().catch(() => {});
  for (const type of ["pointerup", "keydown", "visibilitychange"]) {
    window.addEventListener(type, resume, { capture: true });
  }
  return context;
}

function note(degree: number): number {
  const octave = Math.floor(degree / SEMITONES.length);
  return C5 * 2 ** (octave + (SEMITONES[degree % SEMITONES.length] ?? 0) / 12);
}

export class Sound {
  isOn = false;

  toggle(): void {
    this.isOn = !this.isOn;
    if (!this.isOn) return;
    speakers ??= openSpeakers();
    void speakers.resume();
    this.drop();
  }

  deal(coins: number): void {
    for (let coin = 0; coin < coins; coin++)
      this.clink(2100 + Math.random() * 900, 0.22 + coin * 0.03);
  }

  drop(): void {
    this.tone(190, 0.05, 0.09, 0.2);
    this.clink(1750, 0.05);
    this.clink(2250, 0.09);
  }

  /** The sound of a merge. Later steps of a chain start higher and run longer. */
  merge(step: number): void {
    const first = Math.min(step - 1, 4) * 2;
    for (let order = 0; order <= Math.min(step, 4); order++) {
      this.tone(note(first + order * 2), order * 0.065, 0.4, 0.13, "triangle");
    }
  }

  unlock(): void {
    this.clink(900, 0);
    [0, 2, 3, 5].forEach((degree, order) => {
      this.tone(note(degree) / 2, 0.12 + order * 0.09, 0.55, 0.12, "triangle");
    });
  }

  /** The sound of one coin. A struck disc rings at overtones that are not whole multiples. */
  private clink(hertz: number, delay: number): void {
    this.tone(hertz, delay, 0.11, 0.05);
    this.tone(hertz * 2.33, delay, 0.07, 0.025);
  }

  private tone(
    hertz: number,
    delay: number,
    seconds: number,
    volume: number,
    type: OscillatorType = "sine",
  ): void {
    if (!this.isOn || !speakers) return;
    const start = speakers.currentTime + delay;
    const oscillator = new OscillatorNode(speakers, { frequency: hertz, type });
    const envelope = new GainNode(speakers, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    oscillator.connect(envelope).connect(speakers.destination);
    oscillator.start(start);
    oscillator.stop(start + seconds);
  }
}
