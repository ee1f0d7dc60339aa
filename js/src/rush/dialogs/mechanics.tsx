// What differs from the standard rules: a line over the tray, and the dialog that explains it.
import { Dialog } from "../../kit/card";
import { Button, Icon, PlainButton } from "../../kit/controls";
import { useHud } from "../hud/context";
import { describeSpecialRules } from "../hud/wording";
import { OwnTable } from "./rule-tables";

const INFO = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5.5M12 7.6v.1";

export function MechanicsLine() {
  const { state, words, update } = useHud();
  const mechanics = describeSpecialRules(state, words);
  return (
    <Button
      name="mechanics"
      class="coinrush-mechanics"
      act={() => update({ popup: "mechanics" })}
      title={mechanics.map(([, meaning]) => meaning).join("\n")}
      aria-haspopup="dialog"
    >
      <Icon path={INFO} />
      <span class="coinrush-unseen">{words.mechanicsTitle}</span>
      <span class="coinrush-mechanics-names">
        {mechanics.map(([name], index) => (
          <>
            {index > 0 && "\u00a0· "}
            <b>{name}</b>
          </>
        ))}
      </span>
    </Button>
  );
}

export function MechanicsDialog() {
  const { state, words, update } = useHud();
  const close = () => update({ popup: undefined });
  return (
    <Dialog
      class="coinrush-meanings"
      title={words.mechanicsTitle}
      onClose={close}
      actions={
        <PlainButton name="close_mechanics" act={close} data-autofocus>
          {words.close}
        </PlainButton>
      }
    >
      {/* The list may scroll, and a keyboard can only scroll what takes the focus. */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: see above */}
      <div tabIndex={0}>
        {describeSpecialRules(state, words).map(([name, meaning, table]) => (
          <div class="coinrush-meaning">
            <p>
              <b>{name}</b> {meaning}
            </p>
            {table && <OwnTable name={table} />}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
