// Lights Out's view. It draws Python's state, and says which light was pressed.
import { renderer } from "../../js/src/kit/anywidget";
import { Button } from "../../js/src/kit/controls";
import { Shell } from "../../js/src/kit/shell";
import type { Intent, State } from "./python.generated";

const STYLES = `
  .coinrush-shell.lights { display: grid; grid: auto / repeat(4, 1fr); gap: 8px; width: 300px; padding: 16px }
  .coinrush-shell.lights button { height: 61px; border-radius: 12px; background: var(--card) }
  .coinrush-shell.lights [aria-pressed="true"] { background: #ffd84d; box-shadow: 0 0 14px #ffc400 }
  .lights p { grid-column: 1 / -1; font-weight: 700 }`;

export const render = renderer<State, Intent>((el, link, signal) => {
  const shell = new Shell(el, "lights", STYLES, signal);
  const show = () => {
    const { state, health } = link;
    const canPlay = !state.won && health !== "gone";
    shell.show(state, health);
    shell.render(
      <>
        <p role="status">{state.won ? `Dark in ${state.moves} moves!` : "Put out every light."}</p>
        {state.lights.map((isLit, cell) => (
          <Button
            name="press"
            act={canPlay && (() => link.send({ kind: "press", cell }))}
            aria-label={`Light ${cell + 1}`}
            aria-pressed={isLit}
          />
        ))}
      </>,
    );
  };
  link.listen({ onState: show, onHealth: show });
  show();
});
