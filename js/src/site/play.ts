// The site's first page: a bar of games over one stage. Each game starts when it is first chosen.
import { button, element, setText } from "../kit/dom";
import { browserLanguage, LANGUAGE_TAGS, type Language, SITE_WORDS } from "../words";
import { PythonError, startKernel } from "./lite";
import styles from "./play.css";
import { watchStorage } from "./storage";

const GAMES = ["rush", "sliders", "tour", "lens"] as const;
type Game = (typeof GAMES)[number];

/** A failed download leaves JupyterLite waiting, and says nothing. */
const SLOW_AFTER_MS = 40_000;
const PYTHON = '__import__("importlib").import_module("coinrush_widget.site.browser.games")';

interface Contents {
  challenge: string | null;
  notebooks: string[];
}

const pythonCall = (name: string, ...texts: string[]) =>
  `${PYTHON}.${name}(${texts.map((text) => JSON.stringify(text)).join(", ")})`;

class Page {
  private readonly query = new URLSearchParams(location.search);
  private readonly kernel = startKernel();
  private readonly stages = new Map<Game, HTMLElement>();
  private readonly tabs = GAMES.map((game) => element("a", { href: `#${game}` }));
  private readonly notebooks = element("nav", { class: "site-notebooks" });
  private readonly otherLanguage = button("language", () => this.switchLanguage());
  private readonly notes = element("div", { class: "site-notes", role: "status" });
  private readonly loadingText = element("p");
  private readonly loading = element(
    "div",
    { class: "site-loading", role: "status" },
    element("div", { class: "site-coins" }, element("i"), element("i"), element("i")),
    this.loadingText,
  );
  private readonly main = element("main", {}, this.notes, this.loading);
  private readonly problems = new Map<"storage" | "badCode" | "failed", string>();
  private language: Language;
  private isSlow = false;

  constructor(
    root: HTMLElement,
    private readonly contents: Contents,
  ) {
    const asked = this.query.get("lang") ?? "";
    this.language = Object.hasOwn(LANGUAGE_TAGS, asked) ? (asked as Language) : browserLanguage();
    const games = element("nav", { class: "site-games" }, ...this.tabs);
    const header = element("header", {}, games, this.notebooks, this.otherLanguage);
    root.append(element("style", {}, styles), header, this.main);
    addEventListener("hashchange", () => this.choose());
    watchStorage((isRefused) => {
      if (isRefused) this.problems.set("storage", "");
      else this.problems.delete("storage");
      this.show();
    });
    setTimeout(() => {
      this.isSlow = true;
      this.show();
    }, SLOW_AFTER_MS);
    this.choose();
  }

  private get game(): Game {
    return GAMES.find((game) => location.hash === `#${game}`) ?? "rush";
  }

  private choose(): void {
    const { game } = this;
    if (!this.stages.has(game)) {
      const stage = element("section", { "data-game": game, "aria-busy": "true" });
      this.stages.set(game, stage);
      this.main.append(stage);
      this.start(game)
        .then((output) => stage.append(output))
        .catch((error) => this.problems.set("failed", String(error?.message ?? error)))
        .finally(() => {
          stage.removeAttribute("aria-busy");
          this.show();
        });
    }
    this.show();
  }

  private async start(game: Game): Promise<HTMLElement> {
    const run = await this.kernel;
    const code = this.query.get("challenge") ?? this.contents.challenge;
    if (game === "rush" && code !== null) {
      try {
        return await run(pythonCall("show", game, this.language, code));
      } catch (error) {
        if (!(error instanceof PythonError)) throw error;
        this.problems.set("badCode", error.message);
      }
    }
    return run(pythonCall("show", game, this.language));
  }

  private switchLanguage(): void {
    this.language = this.language === "en" ? "zh" : "en";
    this.query.set("lang", this.language);
    history.replaceState(null, "", `?${this.query}${location.hash}`);
    void this.kernel.then((run) => run(pythonCall("speak", this.language)));
    this.show();
  }

  private show(): void {
    const words = SITE_WORDS[this.language];
    const other = this.language === "en" ? "zh" : "en";
    document.documentElement.lang = LANGUAGE_TAGS[this.language];
    for (const [index, game] of GAMES.entries()) {
      const tab = this.tabs[index] as HTMLElement;
      setText(tab, words.games[game]);
      tab.setAttribute("aria-current", String(game === this.game));
      this.stages.get(game)?.toggleAttribute("hidden", game !== this.game);
    }
    setText(this.otherLanguage, SITE_WORDS[other].language);
    this.otherLanguage.lang = LANGUAGE_TAGS[other];
    this.showNotebooks(words.notebook);
    this.loading.hidden = !this.stages.get(this.game)?.hasAttribute("aria-busy");
    setText(this.loadingText, this.isSlow ? words.slow : words.loading);
    const notes = [...this.problems].map(([name, detail]) =>
      element("p", { "data-note": name }, words[name], element("small", {}, detail)),
    );
    if (notes.map((note) => note.textContent).join("") !== this.notes.textContent) {
      this.notes.replaceChildren(...notes);
    }
  }

  /** In a tab of their own, so that the game need not load again afterwards. */
  private showNotebooks(ours: string): void {
    for (const [index, name] of this.contents.notebooks.entries()) {
      const href = `../notebooks/?${new URLSearchParams({ path: name })}`;
      const link =
        this.notebooks.children[index] ??
        this.notebooks.appendChild(element("a", { href, target: "_blank" }));
      setText(link as HTMLElement, name === "play.ipynb" ? ours : name.replace(/\.ipynb$/, ""));
    }
  }
}

const root = document.getElementById("coinrush-site") as HTMLElement;
new Page(root, JSON.parse(root.dataset.contents ?? ""));
