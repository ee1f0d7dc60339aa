// Undo and Share, beside the menu of presets.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copyText } from "../kit/clipboard";
import { Button, ICONS, IconButton, useShell } from "../kit/controls";
import { siteLink } from "../kit/hosts";
import type { Link } from "../kit/link";
import { PANEL_WORDS } from "../words";
import type { Intent, State } from "./python.generated";

/** What Share copies: a link on the site, and elsewhere a code. */
export function sharedText(code: string, site = siteLink()): string {
  return site ? `${site}?challenge=${code}` : code;
}

export function Tools({ link }: { link: Link<State, Intent> }) {
  const shell = useShell();
  const words = PANEL_WORDS[shell.language];
  const text = sharedText(link.state.code);
  const [shared, setShared] = useState<Shared>();
  const onUpToDate = useRef<(text: string) => void>(undefined);
  useLayoutEffect(() => {
    if (link.pending.length === 0 || link.health !== "ready") onUpToDate.current?.(text);
  });
  const share = async () => {
    // The press may have ended the typing of a number, so Python is asked for the latest rules.
    const latest = link.send({ kind: "sync" })
      ? new Promise<string>((resolve) => {
          onUpToDate.current = resolve;
        })
      : text;
    const outcome = await copyText(latest);
    setShared({ text: await latest, outcome });
  };
  return (
    <>
      <IconButton
        name="undo-rules"
        icon={ICONS.undo}
        label={words.undo}
        act={link.state.canUndo && (() => link.send({ kind: "undo" }))}
      />
      <Button name="share-rules" title={words.shareHelp} act={share}>
        {words.share}
      </Button>
      {shared?.text === text && (
        <SharedNote {...shared} seed={link.state.seed} close={() => setShared(undefined)} />
      )}
    </>
  );
}

interface Shared {
  text: string;
  outcome: "copied" | "blocked";
}

/** Says what was copied, and holds the text, selected, for hosts that block the clipboard. */
function SharedNote({ text, outcome, seed, close }: Shared & { seed: string; close(): void }) {
  const shell = useShell();
  const words = PANEL_WORDS[shell.language];
  const kind = siteLink() ? "link" : "code";
  const box = useRef<HTMLInputElement>(null);
  const dismiss = () => {
    shell.offerFocus(shell.root.querySelector<HTMLElement>('[data-action="share-rules"]'));
    close();
  };
  useLayoutEffect(() => {
    if (outcome === "blocked") box.current?.focus();
    shell.announce(words[outcome][kind]);
    const closing = new AbortController();
    const options = { capture: true, signal: closing.signal };
    const isOutside = (press: Event) => !press.composedPath().includes(shell.root);
    addEventListener("pointerdown", (press) => isOutside(press) && close(), options);
    addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), options);
    return () => closing.abort();
  }, [outcome]);
  return (
    <div class="coinrush-shared">
      <b>{words[outcome][kind]}</b>
      <IconButton name="close-shared" icon={ICONS.close} label={words.close} act={dismiss} />
      <p>{words.howToPlay[kind](seed)}</p>
      <input
        ref={box}
        name="shared"
        readOnly
        value={text}
        aria-label={words.blocked[kind]}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
    </div>
  );
}
