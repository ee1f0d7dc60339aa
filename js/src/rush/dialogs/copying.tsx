// Signing and copying a result or a game's code, from a result card or from My games.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copyText } from "../../kit/clipboard";
import { useHud } from "../hud/context";

const MAX_NAME_LENGTH = 100;

const SIGNING_INTENTS = ["sign", "sign_played", "rate", "rate_played"];

/** Whether Python has yet to put the player's name or rating into a result. */
export function useIsSigning(): boolean {
  return useHud().link.pending.some(({ kind }) => SIGNING_INTENTS.includes(kind));
}

/** Copies `text`. A name and a rating are part of a code, so a new one is waited for. */
export function useCopying(text: string | null | undefined) {
  const { shell, words } = useHud();
  const isSigning = useIsSigning();
  const onSigned = useRef<(text: string) => void>(undefined);
  const [last, setLast] = useState<{ text: string; outcome: "copied" | "blocked" }>();
  useLayoutEffect(() => {
    if (text && !isSigning) onSigned.current?.(text);
  });
  const copy = async () => {
    if (!text) return;
    const wanted = isSigning
      ? new Promise<string>((resolve) => {
          onSigned.current = resolve;
        })
      : text;
    const outcome = await copyText(wanted);
    setLast({ text: await wanted, outcome });
    if (outcome === "copied") shell.announce(words.share.copied);
  };
  const outcome = last?.text === text ? last?.outcome : undefined;
  return { outcome, hasTried: last !== undefined, copy };
}

/** The text, selected for copying by hand, where the host blocks the clipboard. */
export function TextToCopy({ text }: { text: string }) {
  const { share } = useHud().words;
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  return (
    <>
      <textarea
        ref={box}
        name="result"
        rows={2}
        readOnly
        value={text}
        aria-label={share.text}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <p class="coinrush-menu-note" role="status">
        {share.blocked}
      </p>
    </>
  );
}

/** The name that goes into a result. */
export function NameField({ player, onSign }: { player: string; onSign(name: string): void }) {
  const { words } = useHud();
  const input = useRef<HTMLInputElement>(null);
  const isSigning = useIsSigning();
  // Python's name must not replace one that is being typed, or is on its way there.
  useLayoutEffect(() => {
    const el = input.current as HTMLInputElement;
    if (!isSigning && !el.matches(":focus")) el.value = player;
  });
  const sign = (typed: string) => {
    const name = typed.replace(/\p{Cc}/gu, " ").trim();
    if (name !== player) onSign(name);
  };
  return (
    <input
      ref={input}
      type="text"
      name="player"
      dir="auto"
      maxLength={MAX_NAME_LENGTH}
      placeholder={words.share.name}
      aria-label={words.share.name}
      onChange={({ currentTarget }) => sign(currentTarget.value)}
    />
  );
}
