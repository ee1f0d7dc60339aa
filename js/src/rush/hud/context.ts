import type { Embed } from "../../kit/anywidget";
import type { Shell } from "../../kit/shell";
import type { Hand } from "../hand";
import type { Sound } from "../sound";
import type { Stage } from "../stage";
import type { BoardLink, Intent } from "../state";

/** What the parts of the HUD may look at and act through. */
export interface HudContext {
  shell: Shell;
  link: BoardLink;
  stage: Stage;
  hand: Hand;
  sound: Sound;
  send(intent: Intent): boolean;
  embed: Embed;
  signal: AbortSignal;
}
