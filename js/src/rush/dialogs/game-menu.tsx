// The dialog that New game opens. It also asks whether to leave the game in progress.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../../kit/card";
import { Button, PlainButton } from "../../kit/controls";
import type { BoardWords } from "../../words";
import { hasPlayToLose, useHud } from "../hud/context";
import type { Intent, Play } from "../state";
import { dailyStatus } from "./today";

const MODES = {
  again: { kind: "new_game" },
  rush: { kind: "choose_game", mode: "rush" },
  daily: { kind: "choose_game", mode: "daily" },
  endless: { kind: "choose_game", mode: "endless" },
} satisfies Record<string, Intent>;
type Mode = keyof typeof MODES;

export function GameMenu({ play }: { play: Play }) {
  const { link, words, send, update } = useHud();
  const { menu } = words;
  const hasPlay = hasPlayToLose(link);
  const close = () => update({ popup: undefined });
  // Midnight may have passed since the board last heard of today's challenge.
  useLayoutEffect(() => void send({ kind: "look_up_today" }), []);
  const leaving = play.challenge === null ? menu.leaves : menu.challengeWaits;
  const modes = (Object.keys(MODES) as Mode[]).map((mode) => {
    const [name, about] = describe(mode, play, words);
    return (
      <Button
        name={`choose_${mode}`}
        class="coinrush-mode"
        act={() => send(MODES[mode])}
        data-autofocus={(mode === "again" && !hasPlay) || undefined}
      >
        <b>{name}</b>
        <span>{about}</span>
      </Button>
    );
  });
  return (
    <Dialog
      class="coinrush-menu"
      title={words.tools.new_game}
      onClose={close}
      actions={
        <>
          <CodeField />
          <PlainButton name="close_menu" act={close} data-autofocus={hasPlay || undefined}>
            {hasPlay ? words.keepPlaying : words.close}
          </PlainButton>
        </>
      }
    >
      {hasPlay && (
        <p class="coinrush-menu-note">{play.daily === "counts" ? menu.dailyWaits : leaving}</p>
      )}
      <div class="coinrush-modes">{modes}</div>
    </Dialog>
  );
}

/** The box for pasting a challenge's or a game's code, and why Python refused the last one. */
function CodeField() {
  const { words, local, send, update } = useHud();
  const { menu } = words;
  const input = useRef<HTMLInputElement>(null);
  const clearError = () => update({ codeError: undefined });
  useLayoutEffect(clearError, []);
  const open = () => {
    const code = input.current?.value ?? "";
    if (code.trim()) send({ kind: "open_code", code });
    else input.current?.focus();
  };
  return (
    <>
      <div class="coinrush-field">
        <input
          ref={input}
          type="text"
          name="code"
          autocomplete="off"
          placeholder={menu.paste}
          aria-label={menu.paste}
          onInput={clearError}
          onKeyDown={({ key, isComposing, repeat }) =>
            key === "Enter" && !isComposing && !repeat && open()
          }
        />
        <PlainButton name="open_code" act={open}>
          {menu.open}
        </PlainButton>
      </div>
      <p class="coinrush-menu-fault" role="alert">
        {local.codeError && menu.faults[local.codeError]}
      </p>
    </>
  );
}

function describe(mode: Mode, play: Play, words: BoardWords): [string, string] {
  const { menu, daily } = words;
  if (mode === "again") return play.challenge === null ? menu.again : menu.challengeAgain;
  if (mode !== "daily") return menu[mode];
  return [daily.name, dailyStatus(play, words)];
}
