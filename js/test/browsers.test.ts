// Our sources use no function or CSS that the oldest supported browsers lack. The build lowers
// newer syntax.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import { expect, test } from "vitest";
import OLDEST from "../oldest-browsers.json";

// Vitest would take seconds to turn so large a file into a module.
const data: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Features that a browser may ignore, or that the code looks for before use. */
const OPTIONAL =
  /^(-webkit-|-moz-|scrollbar-width|text-wrap|forced-color-adjust|align-content: safe|ClipboardItem)/;

interface Feature {
  owner: string;
  name: string;
  isOld: boolean;
}

function isInOldestBrowsers({ __compat }: Identifier): boolean {
  return Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat?.support[browser as keyof typeof OLDEST] ?? []].flat().some((support) => {
      const added = Number.parseFloat(String(support.version_added).replace("≤", ""));
      return !support.flags && added <= Number(oldest);
    }),
  );
}

function featuresIn(tree: Identifier, owner = ""): Feature[] {
  return Object.entries(tree).flatMap(([key, entry]) => {
    if (!/^[\w-]+$/.test(key) || key === "__compat") return [];
    const [name, node] = [key.replace(/_(static|event)$/, ""), entry as Identifier];
    const feature = { owner, name, isOld: isInOldestBrowsers(node) };
    return [...(node.__compat ? [feature] : []), ...featuresIn(node, name)];
  });
}

/** The names that only new features have, since a name alone doesn't say whose member it is. */
function newNames(features: Feature[]): Set<string> {
  const old = new Set(features.filter(({ isOld }) => isOld).map(({ name }) => name));
  return new Set(features.map(({ name }) => name).filter((name) => !old.has(name)));
}

function newMembers(features: Feature[], separator: string): Set<string> {
  const members = features.filter(({ isOld }) => !isOld);
  return new Set(members.map(({ owner, name }) => owner + separator + name));
}

const script = [...featuresIn(data.api), ...featuresIn(data.javascript.builtins)];
const properties = featuresIn(data.css.properties);

/** For each kind of file: how a feature is written there, and the features that are too new. */
const USES: Record<string, [RegExp, Set<string>][]> = {
  ts: [
    // A method with a one-word name, such as `draw`, is more likely ours.
    [/(?<=\.)[a-z]+[A-Z]\w*(?=\()|(?<=new )[A-Z]\w+/g, newNames(script)],
    [/\b[A-Z]\w+\.\w+/g, newMembers(script, ".")],
  ],
  css: [
    [/(?<=^ +)[a-z][\w-]+(?=:)/gm, newNames(properties.filter(({ owner }) => !owner))],
    [/(?<=^ +)[\w-]+: [\w-]+/gm, newMembers(properties, ": ")],
    [/[\w-]+(?=\()/g, newNames([...featuresIn(data.css.types), ...featuresIn(data.css.selectors)])],
    [/(?<=:)[\w-]+/g, newNames(featuresIn(data.css.selectors))],
    [/(?<=@)[\w-]+/g, newNames(featuresIn(data.css["at-rules"]))],
  ],
};

function tooNew(source: string, kind: string): string[] {
  return (USES[kind] ?? [])
    .flatMap(([pattern, names]) => (source.match(pattern) ?? []).filter((use) => names.has(use)))
    .filter((use) => !OPTIONAL.test(use));
}

test("no source uses a feature that one of the oldest browsers lacks", () => {
  const folder = new URL("../src/", import.meta.url);
  const found = readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((path) => {
    const kind = path.match(/\.(css|ts)x?$/)?.[1];
    if (!kind) return [];
    const source = readFileSync(new URL(path, folder), "utf8").replace(/\/\*.*?\*\//gs, "");
    return [...new Set(tooNew(source, kind))].map((use) => `${path}: ${use}`);
  });
  expect(found).toEqual([]);
});

test.each([
  ["ts", "AbortSignal.any([signal]); Promise.any([])", "AbortSignal.any"],
  ["ts", "part.checkVisibility(); list.at(-1)", "checkVisibility"],
  ["ts", "Promise.withResolvers(); list.flatMap(twice)", "withResolvers"],
  ["css", "  color: light-dark(red, rgb(0 0 0));", "light-dark"],
  ["css", "  field-sizing: fixed;", "field-sizing"],
  ["css", "@starting-style {}", "starting-style"],
])("a feature that is too new is found in %s: %s", (kind, source, feature) => {
  expect(tooNew(source, kind)).toContain(feature);
});
