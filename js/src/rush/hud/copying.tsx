// Copying a game's code, from the result card or from My games.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useHud } from "./context";

/** Whether Python has yet to answer a name that the player typed. */
export function useIsSigning(): boolean {
  return useHud().link.pending.some(({ kind }) => kind === "sign");
}

/** Copies the result's code. The player's name is part of it, so a new name is waited for. */
export function useCopying(code: string | null | undefined) {
  const { shell, words } = useHud();
  const isSigning = useIsSigning();
  const [isWanted, setIsWanted] = useState(false);
  const [last, setLast] = useState<{ code: string; outcome: "copied" | "blocked" }>();
  const write = async (code: string) => {
    try {
      await navigator.clipboard.writeText(code);
      setLast({ code, outcome: "copied" });
      shell.announce(words.share.copied);
    } catch {
      setLast({ code, outcome: "blocked" });
    }
  };
  // Safari copies only during the press, so the copy waits only if it must.
  const copy = () => {
    setIsWanted(isSigning);
    if (code && !isSigning) void write(code);
  };
  useLayoutEffect(() => {
    if (isWanted && !isSigning) copy();
  });
  const outcome = last?.code === code ? last?.outcome : undefined;
  return { outcome, hasTried: last !== undefined, copy };
}

/** The code, selected for copying by hand, where the host blocks the clipboard. */
export function CodeToCopy({ code }: { code: string }) {
  const { share } = useHud().words;
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  return (
    <>
      <input
        ref={input}
        type="text"
        name="result"
        readOnly
        value={code}
        aria-label={share.code}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <p class="coinrush-menu-note" role="status">
        {share.blocked}
      </p>
    </>
  );
}
