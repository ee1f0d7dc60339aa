export const easeOut = (t: number): number => 1 - (1 - t) ** 3;

export const easeInOut = (t: number): number => t * t * (3 - 2 * t);

export const overshoot = (t: number): number => 1 + 2.9 * (t - 1) ** 3 + 1.9 * (t - 1) ** 2;

/** The height, from 1 to 0, at time `t` of a fall that ends in one small bounce. */
export function fallHeight(t: number): number {
  const LANDS = 0.62;
  if (t < LANDS) return 1 - (t / LANDS) ** 2;
  return 0.075 * Math.sin((Math.PI * (t - LANDS)) / (1 - LANDS));
}

/**
 * The share, from 0 to 1, that has passed of an animation which begins at `start` and lasts `ms`.
 */
export function progress(now: number, start: number, ms: number): number {
  return ms <= 0 ? 1 : Math.min(1, Math.max(0, (now - start) / ms));
}
