// What the first page shows while Python starts: what the game is, and a move and a chain in pictures.
import { Fragment } from "preact";
import type { SITE_WORDS } from "../words";

type Words = (typeof SITE_WORDS)["en"];

/** A slot's tiers from back to front, and how many of its front coins to ring. */
type Slot = [tiers: string, ringed?: number];

const PICTURES: Record<"move" | "chain", Slot[][]> = {
  move: [
    [["22111", 3], ["311"]],
    [["22"], ["311111", 3]],
  ],
  chain: [
    [["1111111", 7], ["22222"]],
    [[""], ["2222222", 2]],
    [[""], ["33", 2]],
  ],
};

export function Introduction({ words }: { words: Words }) {
  return (
    <>
      <h1>{words.games.rush}</h1>
      <p>{words.about}</p>
      <div class="site-lessons">
        {(["move", "chain"] as const).map((name) => (
          <figure key={name}>
            <div class="site-pictures" aria-hidden="true">
              {PICTURES[name].map((slots, step) => (
                <Fragment key={step}>
                  {step > 0 && "→"}
                  <Tray slots={slots} />
                </Fragment>
              ))}
            </div>
            <figcaption>
              <b>{words[name][0]}</b> {words[name][1]}
            </figcaption>
          </figure>
        ))}
      </div>
    </>
  );
}

function Tray({ slots }: { slots: Slot[] }) {
  return (
    <div class="site-tray">
      {slots.map(([tiers, ringed = 0], slot) => (
        <div key={slot}>
          {[...tiers].map((tier, place) => (
            <i key={place} data-tier={tier} data-ringed={place >= tiers.length - ringed}>
              {tier}
            </i>
          ))}
        </div>
      ))}
    </div>
  );
}
