// The result card's medals: a track through the bots' usual scores, and the next one to reach.

import { useHud } from "../hud/context";
import type { Medal } from "../state";

const RIBBON = "M9 0h9l2 6 2-6h9l-6 16H15z";
const STAR = "m20 17.5 2.5 5.3 5.8.8-4.2 4 1 5.8-5.1-2.8-5.1 2.8 1-5.8-4.2-4 5.8-.8z";
const GEM = "M15 19.5h10l4 5.5-9 10-9-10z";

export function Medals({
  medals,
  score,
  hadHelp,
}: {
  medals: readonly Medal[];
  score: number;
  hadHelp: boolean;
}) {
  const { words } = useHud();
  const { names, levels, won, next, top } = words.medals;
  const best = medals.findLast((medal) => medal.isWon);
  const goal = medals.find((medal) => !medal.isWon);
  return (
    <div class="coinrush-medals" style={`--share: ${shareOfTrack(medals, score)}`}>
      <div class="coinrush-medal-track">
        {medals.map((medal, index) => (
          <div
            class="coinrush-medal"
            data-medal={medal.name}
            title={levels[medal.name]}
            data-standing={medal === best ? "best" : medal.isWon ? "won" : "open"}
            style={`--index: ${index}`}
          >
            <MedalIcon name={medal.name} />
            <b>{words.number(medal.score)}</b>
            <span aria-hidden="true">{names[medal.name]}</span>
          </div>
        ))}
      </div>
      <p>
        {best && <b>{won(names[best.name], hadHelp)} </b>}
        {goal ? next(goal.score - score, names[goal.name], levels[goal.name]) : top}
      </p>
    </div>
  );
}

/** Its colours come from a parent of class `coinrush-medal`, with the name as `data-medal`. */
export function MedalIcon({ name }: { name: Medal["name"] }) {
  const { names } = useHud().words.medals;
  return (
    <svg viewBox="0 0 40 42" role="img" aria-label={names[name]}>
      <path d={RIBBON} />
      <circle cx={20} cy={26} r={14} />
      <path d={name === "diamond" ? GEM : STAR} />
    </svg>
  );
}

/** How far along the track a score lies, where each medal stands amid an equal column. */
function shareOfTrack(medals: readonly Medal[], score: number): number {
  const won = medals.filter((medal) => medal.isWon).length;
  const [from, to] = [medals[won - 1]?.score ?? 0, medals[won]?.score];
  if (to === undefined) return 1;
  const part = (score - from) / (to - from);
  return (won === 0 ? part / 2 : won - 0.5 + part) / medals.length;
}
