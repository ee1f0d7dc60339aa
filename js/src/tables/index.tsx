// The editors of own rules. Both are drawn, and the panel's tabs show one or the other.
import { renderer } from "../kit/anywidget";
import type { Link } from "../kit/link";
import sheet from "../kit/rule-table.css";
import { Shell } from "../kit/shell";
import { KERNEL_WORDS, TABLES_WORDS } from "../words";
import { EditingContext } from "./controls";
import { Curve } from "./curve";
import curve from "./curve.css";
import { Edits } from "./edits";
import type { Intent, State } from "./python.generated";
import { Rules } from "./rules";
import rules from "./rules.css";
import tables from "./tables.css";

function mount(el: HTMLElement, link: Link<State, Intent>, signal: AbortSignal): void {
  const shell = new Shell(el, "coinrush-tables", sheet + tables + curve + rules, signal);
  let warning = "";
  const warn = (text: string) => {
    warning = text;
    show();
  };
  const show = () => {
    const { state, health } = link;
    shell.show(state, health);
    shell.root.dataset.locked = String(state.isLocked);
    const [words, kernel] = [TABLES_WORDS[shell.language], KERNEL_WORDS[shell.language]];
    const delay = { ready: "", busy: words.waiting, silent: kernel.silent, gone: kernel.gone };
    const problem = state.error ? `${kernel.error}: ${state.error}` : delay[health] || warning;
    shell.render(
      <EditingContext.Provider value={{ state, words, edits, warn }}>
        <Curve />
        <Rules />
        <p class="coinrush-tables-problem" role="alert" hidden={!problem}>
          {problem}
        </p>
      </EditingContext.Provider>,
    );
  };
  const edits = new Edits(link, show);
  const onAnswer = () => {
    edits.report();
    show();
  };
  for (const type of ["pointerdown", "keydown"]) {
    shell.root.addEventListener(type, () => warning && warn(""), { capture: true, signal });
  }
  link.listen({ onState: onAnswer, onHealth: onAnswer });
  show();
}

export const render = renderer(mount);
