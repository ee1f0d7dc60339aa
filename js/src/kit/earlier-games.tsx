// Offers to take back the games that a widget held before its cell was run again.
import { useRef, useState } from "preact/hooks";
import { EARLIER_WORDS } from "../words";
import { Button, ICONS, IconButton, useShell } from "./controls";
import styles from "./earlier-games.css";
import type { Offer } from "./python.generated";

const HISTORY_ICON = "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5";

interface Props {
  offer: Offer | undefined;
  send(intent: { kind: "take_back"; id: number }): void;
}

/**
 * Covers the top left corner of the nearest positioned ancestor, so nothing moves to make room.
 *
 * Just after the cell was run it names the latest game. Once play goes on it folds into one button.
 */
export function EarlierGames({ offer, send }: Props) {
  const words = EARLIER_WORDS[useShell().language];
  const [chosen, choose] = useState<"all" | "none">();
  const toggle = useRef<HTMLButtonElement>(null);
  if (!offer?.plays.length) return null;
  const unasked = offer.isNews && !chosen ? offer.plays.slice(0, 1) : [];
  const plays = chosen === "all" ? offer.plays : unasked;
  const isOpen = plays.length > 0;
  const close = () => {
    toggle.current?.focus({ preventScroll: true });
    choose("none");
  };
  const takeBack = (id: number) => {
    close();
    send({ kind: "take_back", id });
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: A fieldset is for a form, and hosts restyle it.
    <div
      class="coinrush-earlier"
      role="group"
      aria-label={words.title}
      // The game underneath would take the press as its own.
      onPointerDown={(event) => event.stopPropagation()}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <style>{styles}</style>
      <IconButton
        ref={toggle}
        name={isOpen ? "not_now" : "earlier_games"}
        class="coinrush-round"
        icon={isOpen ? ICONS.close : HISTORY_ICON}
        label={isOpen ? words.close : words.title}
        act={isOpen ? close : () => choose("all")}
      />
      <div class="coinrush-earlier-list" hidden={!isOpen}>
        {plays.map(({ id, score, count, unit }) => (
          <Button key={id} name="take_back" act={() => takeBack(id)}>
            <b>{words.takeBack}</b> <span>{words.summary(score, count, unit)}</span>
          </Button>
        ))}
      </div>
    </div>
  );
}
