export type { Intent, Outlook, State } from "./python.generated";

export type Point = readonly [deal: number, value: number];
