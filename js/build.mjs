// Bundles each view into coinrush_widget/static. With --watch, it does so again on every edit.

import { readFile } from "node:fs/promises";
import { context, transform } from "esbuild";

/** Newer syntax is lowered for these, and prefixes such as -webkit-user-select are added. */
const oldest = JSON.parse(await readFile(new URL("oldest-browsers.json", import.meta.url)));
const target = Object.entries(oldest).map(([browser, version]) => browser + version);

/** Styles become strings, so that a view can put them inside its own element. */
const cssAsText = {
  name: "css-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, "utf8"), {
        loader: "css",
        minify: true,
        target,
      });
      return { contents: code, loader: "text" };
    });
  },
};

/**
 * The tray has shaders of its own, but Three.js's renderer imports those of all its materials.
 * Building from its source lets us leave them out, all but the chunks that every shader gets.
 */
const threeWithoutMaterials = {
  name: "three-without-materials",
  setup(build) {
    build.onResolve({ filter: /^three$/ }, ({ kind, resolveDir }) =>
      build.resolve("three/src/Three.js", { kind, resolveDir }),
    );
    build.onLoad({ filter: /\.glsl\.js$/ }, ({ path }) =>
      /(colorspace_pars_fragment|default_\w+)\.glsl\.js$/.test(path)
        ? undefined
        : { contents: 'export default ""; export const vertex = "", fragment = "";' },
    );
  },
};

const builder = await context({
  entryPoints: {
    loader: "src/kit/loader.ts",
    rush: "src/rush/index.ts",
    review: "src/review/index.ts",
    lens: "src/lens/index.ts",
    tour: "src/tour/index.ts",
    panel: "src/panel/index.tsx",
    tables: "src/tables/index.tsx",
    feel: "src/feel/index.tsx",
    forecast: "src/forecast/index.tsx",
    "site/kernel": "src/site/kernel.ts",
    "site/notebook": "src/site/notebook.ts",
    "site/play": "src/site/play.tsx",
    "site/prelude": "src/site/prelude.ts",
  },
  outdir: "../coinrush_widget/static",
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target,
  plugins: [cssAsText, threeWithoutMaterials],
  logLevel: "info",
});

if (process.argv.includes("--watch")) {
  await builder.watch();
} else {
  await builder.rebuild();
  await builder.dispose();
}
