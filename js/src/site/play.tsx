// The site's first page: a bar of games over one stage. Each game starts when it is first chosen.
import { render } from "preact";
import { browserLanguage, LANGUAGE_TAGS, type Language, SITE_WORDS } from "../words";
import { PythonError, startKernel } from "./lite";
import styles from "./play.css";
import { watchStorage } from "./storage";

const GAMES = ["rush", "sliders", "tour", "lens"] as const;
type Game = (typeof GAMES)[number];

/** When to suggest a reload. After a failed download, JupyterLite waits without any error. */
const SLOW_AFTER_MS = 40_000;
const PYTHON = '__import__("importlib").import_module("coinrush_widget.site.browser.games")';

/** What the site was built with. */
interface Contents {
  challenge: string | null;
  notebooks: string[];
}

const pythonCall = (name: string, ...texts: string[]) =>
  `${PYTHON}.${name}(${texts.map((text) => JSON.stringify(text)).join(", ")})`;

const otherLanguage = (language: Language) => (language === "en" ? "zh" : "en");

interface HeaderProps {
  chosen: Game;
  notebooks: string[];
  language: Language;
  onSwitchLanguage(): void;
}

function Header({ chosen, notebooks, language, onSwitchLanguage }: HeaderProps) {
  const words = SITE_WORDS[language];
  const other = otherLanguage(language);
  return (
    <header>
      <nav class="site-games">
        {GAMES.map((game) => (
          <a key={game} href={`#${game}`} aria-current={game === chosen}>
            {words.games[game]}
          </a>
        ))}
      </nav>
      {/* A notebook opens in a new tab, so that the game need not load again afterwards. */}
      <nav class="site-notebooks">
        {notebooks.map((path) => (
          <a
            key={path}
            href={`../notebooks/?${new URLSearchParams({ path })}`}
            target="_blank"
            rel="noopener"
          >
            {path === "play.ipynb" ? words.notebook : path.replace(/\.ipynb$/, "")}
          </a>
        ))}
      </nav>
      <button
        type="button"
        data-action="language"
        lang={LANGUAGE_TAGS[other]}
        onClick={onSwitchLanguage}
      >
        {SITE_WORDS[other].language}
      </button>
    </header>
  );
}

class Page {
  private readonly query = new URLSearchParams(location.search);
  private readonly kernel = startKernel();
  /** The games that have been chosen so far. One that has started has its cell's output. */
  private readonly stages = new Map<Game, { isLoading: boolean; output?: HTMLElement }>();
  /** The warnings to show, each with its details. */
  private readonly problems = new Map<"storage" | "badCode" | "failed", string>();
  private language: Language;
  private isSlow = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly contents: Contents,
  ) {
    const asked = this.query.get("lang") ?? "";
    this.language = Object.hasOwn(LANGUAGE_TAGS, asked) ? (asked as Language) : browserLanguage();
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
      this.stages.set(game, { isLoading: true });
      void this.load(game);
    }
    this.show();
  }

  private async load(game: Game): Promise<void> {
    try {
      this.stages.set(game, { isLoading: false, output: await this.start(game) });
    } catch (error) {
      this.stages.set(game, { isLoading: false });
      this.problems.set("failed", String((error as Error | undefined)?.message ?? error));
    }
    this.show();
  }

  /** Have Python show a game. If a challenge's code is damaged, an ordinary game starts instead. */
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
    this.language = otherLanguage(this.language);
    this.query.set("lang", this.language);
    history.replaceState(null, "", `?${this.query}${location.hash}`);
    void this.kernel.then((run) => run(pythonCall("set_language", this.language)));
    this.show();
  }

  private show(): void {
    const { game: chosen, language, stages } = this;
    const words = SITE_WORDS[language];
    document.documentElement.lang = LANGUAGE_TAGS[language];
    render(
      <>
        <style>{styles}</style>
        <Header
          chosen={chosen}
          notebooks={this.contents.notebooks}
          language={language}
          onSwitchLanguage={() => this.switchLanguage()}
        />
        <main>
          <div class="site-notes" role="status">
            {[...this.problems].map(([name, detail]) => (
              <p key={name} data-note={name}>
                {words[name]}
                <small>{detail}</small>
              </p>
            ))}
          </div>
          <div class="site-loading" role="status" hidden={!stages.get(chosen)?.isLoading}>
            <div class="site-coins">
              <i />
              <i />
              <i />
            </div>
            <p>{this.isSlow ? words.slow : words.loading}</p>
          </div>
          {[...stages].map(([game, { isLoading, output }]) => (
            <section
              key={game}
              data-game={game}
              aria-busy={isLoading || undefined}
              hidden={game !== chosen}
              ref={(stage) => {
                if (output && !stage?.firstChild) stage?.append(output);
              }}
            />
          ))}
        </main>
      </>,
      this.root,
    );
  }
}

// For Copy result. The query is left out, because it may hold a code.
document.documentElement.dataset.coinrushSite = new URL(".", location.href).href;

const root = document.getElementById("coinrush-site") as HTMLElement;
new Page(root, JSON.parse(root.dataset.contents ?? ""));
