// Copy result: the game's code, under the player's name, and a box for where copying is blocked.
import { button, element, setText } from "../../kit/dom";
import type { BoardWords } from "../../words";
import type { HudContext } from "./context";

const MAX_NAME_LENGTH = 100;

export class Share {
  readonly button = button("copy_result", () => this.ask(), "coinrush-plain-button");
  private readonly name = element("input", {
    type: "text",
    name: "player",
    dir: "auto",
    maxlength: `${MAX_NAME_LENGTH}`,
  });
  private readonly code = element("input", { type: "text", name: "result", readonly: "" });
  private readonly status = element("p", { class: "coinrush-menu-note", role: "status" });
  readonly el = element("div", { class: "coinrush-share" }, this.name, this.code, this.status);
  private outcome?: { code: string; kind: "copied" | "blocked" };
  private isWanted = false;

  constructor(
    private readonly context: HudContext,
    private readonly refresh: () => void,
  ) {
    this.name.addEventListener("change", () => this.sign());
    this.code.addEventListener("focus", () => this.code.select());
  }

  reset(): void {
    [this.outcome, this.isWanted] = [undefined, false];
  }

  show({ share }: BoardWords): void {
    const { state, pending } = this.context.link;
    const code = state.play?.result?.code ?? "";
    const isSigning = pending.some(({ kind }) => kind === "sign");
    if (!isSigning && !this.name.matches(":focus")) this.name.value = state.play?.player ?? "";
    if (this.code.value !== code) this.code.value = code;
    // A new name makes a new code, which has not been copied.
    const outcome = this.outcome?.code === code ? this.outcome.kind : undefined;
    this.button.hidden = !code;
    this.name.hidden = !code || (state.play?.challenge === null && !this.outcome);
    this.code.hidden = this.status.hidden = outcome !== "blocked";
    this.el.hidden = this.name.hidden;
    this.name.placeholder = this.name.ariaLabel = share.name;
    this.code.ariaLabel = share.code;
    setText(this.button, outcome === "copied" ? share.copied : share.copy);
    setText(this.status, share.blocked);
    if (this.isWanted && !isSigning) void this.copy(code, share.copied);
  }

  private sign(): void {
    const { link, send } = this.context;
    const player = this.name.value.replace(/\p{Cc}/gu, " ").trim();
    if (player !== (link.state.play?.player ?? "")) send({ kind: "sign", player });
  }

  /** A name that has just been typed must reach Python first, since it is part of the code. */
  private ask(): void {
    this.isWanted = true;
    this.refresh();
  }

  private async copy(code: string, news: string): Promise<void> {
    this.isWanted = false;
    try {
      await navigator.clipboard.writeText(code);
      this.outcome = { code, kind: "copied" };
      this.context.shell.announce(news);
    } catch {
      this.outcome = { code, kind: "blocked" };
    }
    this.refresh();
    if (this.outcome.kind === "blocked") this.code.focus();
  }
}
