import { Button, Icon, Stars } from "../kit/controls";
import { goalText } from "../words";
import { Collectible, ICONS, Postcard, StarChip, TopBar, useTour } from "./parts";
import type { CityProgress } from "./state";

export function CityScreen({ progress }: { progress: CityProgress }) {
  const { words, language, go, send, cityOf, itemOf } = useTour();
  const city = cityOf(progress.id);
  const cat = itemOf(city.cat).name[language];
  const stages = city.stages.map(({ goal, deals, threeStars, magnet }, stage) => {
    const { stars = 0, isOpen = false } = progress.stages[stage] ?? {};
    const start = () => send({ kind: "start_stage", city: progress.id, stage });
    return (
      <Button name={`stage-${stage}`} class="citytour-tile citytour-stage" act={isOpen && start}>
        <Collectible id={magnet} />
        <small>{words.stage(stage + 1)}</small>
        <b>{goalText(goal, language)}</b>
        <small>{words.terms(deals, threeStars)}</small>
        <span class="citytour-stage-foot">
          {isOpen ? <Stars count={stars} /> : <Icon path={ICONS.lock} />}
          {isOpen ? <span class="citytour-pill">{words.play}</span> : words.winFirst(stage)}
        </span>
      </Button>
    );
  });
  return (
    <div class="citytour-screen">
      <TopBar title={city.name[language]} back={() => go({ screen: "home" })}>
        <StarChip cities={[progress]} />
      </TopBar>
      <div class="citytour-banner">
        <Postcard city={city}>
          <Collectible id={city.cat} />
        </Postcard>
        <p class="citytour-caption">
          <b>{city.motto[language]}</b>
          <small>{progress.isCleared ? words.catIsYours(cat) : words.catWaits(cat)}</small>
        </p>
      </div>
      <div class="citytour-stages">{stages}</div>
    </div>
  );
}
