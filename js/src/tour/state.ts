// What Python sends (coinrush_widget/widgets/tour_picture.py), and what the view may ask of it.

import type { Art } from "../kit/art";
import type { Goal } from "../kit/goal";
import type { Envelope, Link } from "../kit/link";
import type { Language } from "../words";

export type Text = Record<Language, string>;
export type AlbumName = "magnets" | "emblems" | "cats";

export interface City {
  name: Text;
  motto: Text;
  sky: [top: string, bottom: string];
  skyline: Art;
  cat: string;
  emblems: string[];
  stages: { goal: Goal; deals: number; threeStars: number; magnet: string }[];
}

export interface Item {
  city: string;
  name: Text;
  art: Art;
  /** The colour of an emblem's coin. */
  metal: string | null;
}

export interface Assets {
  cities: Record<string, City>;
  items: Record<string, Item>;
}

export interface CityProgress {
  id: string;
  isOpen: boolean;
  isCleared: boolean;
  stages: { stars: number; isOpen: boolean }[];
}

export interface Entry {
  id: string;
  owned: boolean;
  hint: Text;
}

export interface Run {
  id: string;
  /** Null in a Mashup, as is `stage`. */
  city: string | null;
  stage: number | null;
  emblems: string[];
  seed: string;
  outcome: "won" | "lost" | null;
  goal: Goal;
  progress: number;
  moves: number;
  threeStars: number;
  hadHelp: boolean;
  hasBegun: boolean;
  isTrayFull: boolean;
  /** Null until the win is stored. */
  rewards: {
    stars: number;
    items: Record<AlbumName, string[]>;
    shuffles: number;
    unlocked: string[];
  } | null;
}

export interface TourState extends Envelope {
  profile: string;
  team: string | null;
  shuffles: number;
  mashup: { isOpen: boolean; needs: number; wins: number };
  cities: CityProgress[];
  albums: Record<AlbumName, Entry[]>;
  standings: { rank: number; profile: string; team: string; points: number }[];
  /** The widget that runs are played on. */
  board: string;
  run: Run | null;
}

export type Intent =
  | { kind: "start_stage"; city: string; stage: number }
  | { kind: "join_team"; city: string }
  | { kind: "start_mashup" | "restart" | "undo" | "finish" | "leave" | "refresh" };

export type TourLink = Link<TourState, Intent>;

/** Where one view is, outside a run. Python doesn't know. */
export type Place =
  | { screen: "home" }
  | { screen: "city"; city: string }
  | { screen: "gifts"; album: AlbumName }
  | { screen: "team"; from: Place; choice?: string };
