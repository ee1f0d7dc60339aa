// The Deal button, and the small buttons under it.
import { button, element, icon, setEnabled, setLabel, setText } from "../../kit/dom";
import { shield } from "../../kit/press-guard";
import type { BoardWords } from "../../words";
import { predictMovesLeft } from "../prediction";
import type { HudContext } from "./context";
import { hasPlayToLose } from "./game-menu";
import { ICONS } from "./icons";
import type { Notes } from "./messages";

const BOT_SPEED = 2;

type Tool = keyof BoardWords["tools"];

export class Tools {
  readonly el: HTMLElement;
  private readonly deal: HTMLButtonElement;
  private readonly dealPlace = element("div", { class: "coinrush-deal" });
  private readonly tools = new Map<Tool, HTMLButtonElement>();

  constructor(
    private readonly context: HudContext,
    private readonly notes: Notes,
    refresh: () => void,
  ) {
    const { send, sound, link } = context;
    const ask = (what: Notes["asking"]) => {
      notes.asking = notes.asking === what ? undefined : what;
    };
    const acts: Record<Tool, () => void> = {
      undo: () => send({ kind: "undo" }),
      redo: () => send({ kind: "redo" }),
      hint: () => {
        notes.asking = undefined;
        send({ kind: "hint" });
      },
      bot: () =>
        send(
          link.state.play?.botSpeed
            ? { kind: "stop_autoplay" }
            : { kind: "autoplay", speed: BOT_SPEED },
        ),
      shuffle: () => (link.state.run?.shuffles ? ask("shuffle") : ask("noShuffle")),
      sound: () => sound.toggle(),
      stats: () => ask("stats"),
      help: () => send({ kind: link.state.lesson ? "end_tutorial" : "start_tutorial" }),
      new_game: () => {
        if (!link.state.run) ask("menu");
        else if (hasPlayToLose(link)) ask("confirm");
        else send({ kind: "new_game" });
      },
    };
    for (const [name, act] of Object.entries(acts) as [Tool, () => void][]) {
      const tool = button(name, () => {
        act();
        refresh();
      });
      tool.append(icon(ICONS[name]));
      tool.toggleAttribute("data-repeats", name === "undo" || name === "redo");
      this.tools.set(name, tool);
    }
    this.deal = button("deal", () => send({ kind: "deal" }), "coinrush-big-button");
    this.dealPlace.append(this.deal);
    const row = element("div", { class: "coinrush-tools" }, ...this.tools.values());
    row.append(context.shell.fullScreen.button);
    this.el = element("div", { class: "coinrush-controls" }, this.dealPlace, row);
  }

  show(words: BoardWords): void {
    const { link, sound } = this.context;
    const { play, lesson, over, full, run, dealsLeft } = link.state;
    const isLive = link.health !== "gone";
    const inGame = isLive && play !== undefined;
    const mayHaveActed = link.pending.length > 0;
    const enabled: Record<Tool, boolean> = {
      undo: inGame && (play.canUndo || mayHaveActed),
      redo: inGame && (play.canRedo || mayHaveActed),
      hint: inGame && !over,
      bot: inGame && !over,
      shuffle: inGame && !over,
      sound: true,
      stats: play !== undefined,
      help: isLive,
      new_game: inGame,
    };
    const pressed: Partial<Record<Tool, boolean>> = {
      bot: Boolean(play?.botSpeed),
      sound: sound.isOn,
      stats: this.notes.asking === "stats",
      help: lesson !== undefined,
    };
    for (const [name, tool] of this.tools) {
      setLabel(tool, run && name === "new_game" ? words.restart : words.tools[name]);
      tool.hidden = name === (run ? "bot" : "shuffle");
      setEnabled(tool, enabled[name]);
      if (name in pressed) tool.ariaPressed = String(pressed[name]);
    }
    this.draw("sound", sound.isOn ? ICONS.sound : ICONS.muted);
    this.draw("new_game", run ? ICONS.restart : ICONS.new_game);
    this.tools.get("shuffle")?.setAttribute("data-count", `${run?.shuffles ?? 0}`);

    const ends = (full || dealsLeft === 0 || run?.dealsLeft === 0) && !over;
    const isDue = !over && predictMovesLeft(link.state, link.pending) === 0;
    const isAdvised = lesson?.name === "deal" || play?.hint?.reason === "deal" || isDue;
    const deal = run ? words.dealsLeft(run.dealsLeft) : words.deal;
    setText(this.deal, dealsLeft === 0 ? words.finish : ends ? words.dealAndEnd : deal);
    setEnabled(this.deal, isLive && !over);
    const { mood } = this.deal.dataset;
    if (ends && mood !== undefined && mood !== "ends") shield(this.dealPlace);
    this.deal.dataset.mood = ends ? "ends" : isAdvised ? "advised" : "";
    this.deal.ariaKeyShortcuts = "D";
  }

  private draw(tool: Tool, path: string): void {
    this.tools.get(tool)?.querySelector("path")?.setAttribute("d", path);
  }
}
