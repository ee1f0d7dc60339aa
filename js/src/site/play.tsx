// The site's first page: a bar of games over one stage. Each game starts when it is first chosen.
import { render } from "preact";
import { browserLanguage, LANGUAGE_TAGS, type Language, SITE_WORDS } from "../words";
import { describeRefusal, watchFailures } from "./failures";
import { PythonError, startKernel } from "./lite";
import styles from "./play.css";
import { watchStorage } from "./storage";
import { Introduction } from "./waiting";

const GAMES = ["rush", "sliders", "tour", "lens"] as const;
type Game = (typeof GAMES)[number];

/** When to offer a reload, since a download may stall without failing. */
const SLOW_AFTER_MS = 40_000;
const PYTHON = '__import__("importlib").import_module("coinrush_widget.site.browser.games")';

/** What the site was built with. */
interface Contents {
  challenge: string | null;
  notebooks: string[];
}

async function fetchContents(): Promise<Contents> {
  const response = await fetch("contents.json");
  if (!response.ok) throw new Error(describeRefusal(response));
  return response.json();
}

/** Press the Today button of the board in `output`, as soon as the board is ready. */
function openToday(output: HTMLElement): void {
  const observer = new MutationObserver(() => {
    const selector = '[data-settled="true"] [data-action="today"]';
    const button = output.querySelector<HTMLElement>(selector);
    if (!button) return;
    observer.disconnect();
    // The dialog would hide the offer of a game that was left unfinished.
    if (!output.querySelector('[data-action="take_back"]')) button.click();
  });
  observer.observe(output, { subtree: true, childList: true, attributes: true });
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
      {/* On a phone, the rest is a menu. */}
      <button type="button" data-action="more" popovertarget="site-more" aria-label={words.more}>
        ☰
      </button>
      <div id="site-more" popover="auto">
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
          popovertarget="site-more"
          popovertargetaction="hide"
          onClick={onSwitchLanguage}
        >
          {SITE_WORDS[other].language}
        </button>
      </div>
    </header>
  );
}

class Page {
  private readonly query = new URLSearchParams(location.search);
  private readonly kernel = startKernel();
  private readonly contents: Promise<Contents>;
  /** The games that have been chosen so far. One that has started has its cell's output. */
  private readonly stages = new Map<Game, { output?: HTMLElement; error?: string }>();
  /** The warnings to show, each with its details. */
  private readonly problems = new Map<"storage" | "badCode", string>();
  private language: Language;
  private isSlow = false;
  private notebooks: string[] = [];
  /** The details of the first download that failed. */
  private failure: string | undefined;

  constructor(private readonly root: HTMLElement) {
    watchFailures((details) => {
      this.failure ??= details;
      this.show();
    });
    this.contents = fetchContents().then((contents) => {
      this.notebooks = contents.notebooks;
      this.show();
      return contents;
    });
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
      this.stages.set(game, {});
      void this.load(game);
    }
    this.show();
  }

  private async load(game: Game): Promise<void> {
    try {
      this.stages.set(game, { output: await this.start(game) });
      this.failure = undefined; // The game has done without whatever failed.
    } catch (error) {
      this.stages.set(game, { error: String((error as Error | undefined)?.message ?? error) });
    }
    this.show();
  }

  /** Have Python show a game. If a challenge's code is damaged, an ordinary game starts instead. */
  private async start(game: Game): Promise<HTMLElement> {
    const [run, { challenge }] = await Promise.all([this.kernel, this.contents]);
    const code = this.query.get("challenge") ?? challenge;
    if (game === "rush" && code !== null) {
      try {
        return await run(pythonCall("show", game, this.language, code));
      } catch (error) {
        if (!(error instanceof PythonError)) throw error;
        this.problems.set("badCode", error.message);
      }
    }
    const output = await run(pythonCall("show", game, this.language));
    if (game === "rush" && code === null) openToday(output);
    return output;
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
    const isWaiting = !stages.get(chosen)?.output;
    const failure = stages.get(chosen)?.error ?? this.failure;
    const progress = this.isSlow ? words.slow : words.loading;
    document.documentElement.lang = LANGUAGE_TAGS[language];
    render(
      <>
        <style>{styles}</style>
        <Header
          chosen={chosen}
          notebooks={this.notebooks}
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
          <div class="site-loading" hidden={!isWaiting}>
            {failure === undefined && <Introduction words={words} />}
            <p class="site-progress" role="status" data-failed={failure !== undefined}>
              {failure === undefined ? progress : words.failed}
              <small>{failure}</small>
            </p>
            {(this.isSlow || failure !== undefined) && (
              <button type="button" data-action="retry" onClick={() => location.reload()}>
                {words.retry}
              </button>
            )}
          </div>
          {[...stages].map(([game, { output, error }]) => (
            <section
              key={game}
              data-game={game}
              aria-busy={!(output || error) || undefined}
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

new Page(document.getElementById("coinrush-site") as HTMLElement);
