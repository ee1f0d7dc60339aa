import type { Link } from "../kit/link";
import type { Intent, State } from "./python.generated";

export type {
  AlbumEntry as Entry,
  Assets,
  CityAssets as City,
  CityProgress,
  Intent,
  ItemAssets as Item,
  RunState as Run,
  State as TourState,
} from "./python.generated";

export type AlbumName = keyof State["albums"];
export type TourLink = Link<State, Intent>;

/** The screen that a view shows outside a run. Python doesn't know of it. */
export type Place =
  | { screen: "home" }
  | { screen: "city"; city: string }
  | { screen: "gifts"; album: AlbumName }
  | { screen: "team"; from: Place; choice?: string };
