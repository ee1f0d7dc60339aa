// Lights Out's view. It draws Python's state, and says which light was pressed.
import { renderer } from "../../js/src/kit/anywidget";
import { button, element, setEnabled, setText } from "../../js/src/kit/dom";
import { Shell } from "../../js/src/kit/shell";
import type { Intent, State } from "./python.generated";

const STYLES = `
  .coinrush-shell.lights { display: grid; grid: auto / repeat(4, 1fr); gap: 8px; width: 300px; padding: 16px }
  .coinrush-shell.lights button { height: 61px; border-radius: 12px; background: var(--card) }
  .coinrush-shell.lights [aria-pressed="true"] { background: #ffd84d; box-shadow: 0 0 14px #ffc400 }
  .lights > p { grid-column: 1 / -1; font-weight: 700 }`;

export const render = renderer<State, Intent>((el, link, signal) => {
  const shell = new Shell(el, "lights", STYLES, signal);
  const status = element("p", { role: "status" });
  const lights = link.state.lights.map((_, cell) =>
    button("press", () => link.send({ kind: "press", cell })),
  );
  shell.root.append(status, ...lights);

  const show = () => {
    const { state, health } = link;
    shell.show(state, health);
    setText(status, state.won ? `Dark in ${state.moves} moves!` : "Put out every light.");
    lights.forEach((light, cell) => {
      Object.assign(light, { ariaLabel: `Light ${cell + 1}`, ariaPressed: state.lights[cell] });
      setEnabled(light, !state.won && health !== "gone");
    });
  };
  link.listen({ onState: show, onHealth: show });
  show();
});
