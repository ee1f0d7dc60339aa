// Around the board: a run's title, the question before leaving it, and its result.
import { icon, SHUFFLE_ICON } from "../kit/dom";
import { goalText, stars } from "../kit/goal";
import {
  action,
  type Context,
  cityName,
  collectible,
  dialog,
  itemOf,
  nextStage,
  part,
  topBar,
} from "./parts";
import type { Run } from "./state";

export function runBar(context: Context, run: Run, back: () => void): HTMLElement {
  const { words } = context;
  if (run.city !== null) {
    return topBar(words, words.stageOf(cityName(context, run.city), (run.stage ?? 0) + 1), back);
  }
  const cities = new Set(run.emblems.map((id) => cityName(context, itemOf(context, id).city)));
  const about = `${[...cities].join(" + ")} · ${words.seed(run.seed)}`;
  return topBar(words, words.mashup, back, part("span", "mix", about));
}

export function leaveQuestion(
  { words }: Context,
  stay: () => void,
  leave: () => void,
): HTMLElement {
  return dialog(
    words.leaveQuestion,
    part("p", "", words.leaveLoses),
    part(
      "div",
      "choices",
      action("leave", "citytour-plain-button", leave, words.leave),
      action("cancel", "coinrush-big-button", stay, words.keepPlaying),
    ),
  );
}

export function result(context: Context, run: Run, leave: () => void): HTMLElement {
  const { words, language, send } = context;
  const plain = (id: string, label: string, act: () => void) =>
    action(id, "citytour-plain-button", act, label);
  const back = plain("leave", words.toMap, leave);
  const restart = () => send({ kind: "restart" });
  if (run.outcome === "lost") {
    return dialog(
      run.isTrayFull ? words.trayFull : words.outOfDeals,
      part("p", "", words.gotAsFarAs(goalText(run.goal, language), run.progress)),
      action("restart", "coinrush-big-button", restart, words.tryAgain),
      part(
        "div",
        "choices",
        plain("undo_loss", words.undoDeal, () => send({ kind: "undo" })),
        back,
      ),
    );
  }
  const title = run.city === null ? words.mashupWon : words.stageWon;
  if (!run.rewards) {
    const retry = action(
      "finish",
      "coinrush-big-button",
      () => send({ kind: "finish" }),
      words.save,
    );
    return dialog(title, part("p", "", words.notSaved), retry, back);
  }
  const advice = run.hadHelp ? words.helpLimits : words.fewerMoves(run.threeStars);
  return dialog(
    title,
    stars(run.rewards.stars, language),
    part("small", "", words.movesMade(run.moves), run.rewards.stars < 3 && ` ${advice}`),
    ...prizes(context, run, run.rewards),
    onward(context, run),
    part("div", "choices", plain("restart", words.playAgain, restart), back),
  );
}

function prizes(context: Context, run: Run, rewards: NonNullable<Run["rewards"]>): HTMLElement[] {
  const { state, words, language } = context;
  const { cats, magnets, emblems } = rewards.items;
  const prize = (picture: Node, kind: string, name: string) =>
    part("div", "prize", picture, part("small", "", kind), part("b", "", name));
  const named = (kind: string) => (id: string) =>
    prize(collectible(context, id, true), kind, itemOf(context, id).name[language]);
  const big = [
    ...cats.map(named(words.newCat)),
    ...magnets.map(named(run.city === null ? words.drawnMagnet : words.newMagnet)),
  ];
  if (rewards.shuffles > 0) {
    big.push(prize(part("span", "token", icon(SHUFFLE_ICON)), words.drawnTwice, words.oneShuffle));
  }
  const coins = emblems.map((id) => {
    const name = itemOf(context, id).name[language];
    return Object.assign(collectible(context, id, true), {
      role: "img",
      ariaLabel: name,
      title: name,
    });
  });
  const isFinale = cats.length > 0 && state.cities.every((city) => city.isCleared);
  return [
    part("div", "prizes", ...big),
    part("div", "new-coins", coins.length > 0 && part("small", "", words.newEmblems), ...coins),
    ...rewards.unlocked.map((city) => part("p", "opened", words.opened(cityName(context, city)))),
    ...(isFinale ? [part("p", "opened", words.tourComplete)] : []),
  ];
}

function onward(context: Context, run: Run): HTMLElement {
  const { state, words, send } = context;
  const next = run.city === null ? undefined : nextStage(state);
  if (next) {
    const label = words.stageOf(cityName(context, next.city), next.stage + 1);
    return action(
      "onward",
      "coinrush-big-button",
      () => send({ kind: "start_stage", ...next }),
      label,
    );
  }
  return action(
    "onward",
    "coinrush-big-button",
    () => send({ kind: "start_mashup" }),
    words.newMashup,
  );
}
