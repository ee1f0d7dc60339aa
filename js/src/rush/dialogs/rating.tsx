// A playtest's one question, on its result card and in My games.
import { Button } from "../../kit/controls";
import { useHud } from "../hud/context";

const RATINGS = [1, 2, 3, 4, 5];

interface RatingProps {
  rating: number | null;
  onRate(rating: number | null): void;
}

/** Pressing the chosen answer again takes it back. */
export function Rating({ rating, onRate }: RatingProps) {
  const { link, words } = useHud();
  const { question, lowest, highest, optional, thanks, answer } = words.playtest;
  const isLive = link.health !== "gone";
  return (
    <fieldset class="coinrush-rating">
      <legend>{question}</legend>
      <div>
        {RATINGS.map((value) => (
          <Button
            name={`rate_${value}`}
            aria-label={answer(value)}
            aria-pressed={value === rating}
            act={isLive && (() => onRate(value === rating ? null : value))}
          >
            {value}
          </Button>
        ))}
      </div>
      <p>
        <span>{lowest}</span>
        <span role="status">{rating === null ? optional : thanks}</span>
        <span>{highest}</span>
      </p>
    </fieldset>
  );
}
