// The curve's strip of open slots, on which the player draws.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ARROWS, clamp, drag, span, useEditing } from "./controls";

interface Props {
  /** The level of each column. */
  columns: number[];
  heading(readout: string): ComponentChildren;
}

export function OpenSlots({ columns, heading }: Props) {
  const { state, words, edits } = useEditing();
  const [fewest, most] = state.slotRange;
  const lastLevel = state.openSlots.length;
  const [pointedAt, pointAt] = useState<number>();
  const stroke = edits.unanswered.findLast((edit) => edit.kind === "draw_slots")?.points ?? [];
  const drawn = new Map(stroke.map(([level, slots]) => [level, slots]));
  const slotsAt = (level: number) =>
    drawn.get(level) ?? state.openSlots[Math.min(level, lastLevel) - 1] ?? most;
  const lastShown = columns.findLast((level) => level <= lastLevel) ?? lastLevel;
  const level = Math.min(pointedAt ?? state.level, lastShown);

  /** Adds to the stroke. The last column stands for the later levels too. */
  const draw = (points: Map<number, number>, at: number, slots: number) => {
    pointAt(at);
    if (state.isLocked) return;
    for (const each of at === lastShown ? [at, lastLevel] : [at]) {
      points.delete(each); // Later points win, so the newest goes last.
      points.set(each, clamp(slots, fewest, most));
    }
    edits.hold({ kind: "draw_slots", points: [...points] });
  };
  const placeOf = (event: PointerEvent, strip: Element) => {
    const { left, bottom, width, height } = strip.getBoundingClientRect();
    const column = Math.floor(((event.clientX - left) / width) * columns.length);
    const slots = Math.round(((bottom - event.clientY) / height) * most);
    return [clamp(column + 1, 1, lastShown), slots] as const;
  };
  const onPress = (press: PointerEvent) => {
    const [strip, points] = [press.currentTarget as Element, new Map<number, number>()];
    let [from] = placeOf(press, strip);
    const move = (event: PointerEvent) => {
      const [to, slots] = placeOf(event, strip);
      // A quick stroke skips columns.
      for (const skipped of span(Math.min(from, to) + 1, Math.max(from, to) - 1)) {
        points.set(skipped, clamp(slots, fewest, most));
      }
      draw(points, to, slots);
      from = to;
    };
    if (press.button === 0) move(press);
    drag(press, { move, end: edits.commit, cancel: edits.cancel });
  };
  const onKey = (event: KeyboardEvent) => {
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    if (right || down) event.preventDefault();
    if (right) pointAt(clamp(level + right, 1, lastShown));
    if (down) draw(new Map(), level, slotsAt(level) - down);
  };
  const readout = words.curve.slotsAt(level, slotsAt(level));
  return (
    <>
      {heading(readout)}
      <div
        class="coinrush-curve-strip coinrush-curve-slots"
        role="slider"
        tabIndex={0}
        title={words.curve.slotsHelp}
        aria-label={words.curve.slots}
        aria-orientation="vertical"
        aria-valuemin={fewest}
        aria-valuemax={most}
        aria-valuenow={slotsAt(level)}
        aria-valuetext={readout}
        aria-disabled={state.isLocked}
        onPointerDown={onPress}
        onPointerMove={(event) => pointAt(placeOf(event, event.currentTarget)[0])}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && pointAt(undefined)}
        onKeyDown={onKey}
        onKeyUp={edits.commit}
        onBlur={edits.commit}
      >
        {columns.map((each) => (
          <i
            key={each}
            data-chosen={each === level}
            style={{ height: `${(100 * slotsAt(each)) / most}%` }}
          />
        ))}
      </div>
    </>
  );
}
