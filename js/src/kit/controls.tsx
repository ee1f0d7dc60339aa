// The buttons and small pictures that every view is built from. Their styles are in shell.css.
import { createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { GOAL_WORDS, SHELL_WORDS } from "../words";
import type { Shell } from "./shell";

/** `Shell.render` provides this to everything that it renders. */
export const ShellContext = createContext({} as Shell);
export const useShell = () => useContext(ShellContext);

export const ICONS = {
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  close: "M7 7l10 10M17 7L7 17",
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10.5a5.25 5.25 0 0 1 0 10.5H10",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  shuffle: "M3 7h2.5c6 0 5 10 11 10H21M3 17h2.5c6 0 5-10 11-10H21M18 4l3 3-3 3M18 14l3 3-3 3",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  leaveFullScreen: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
};
const STAR = "M12 2.6l2.9 5.9 6.5.9-4.7 4.6 1.1 6.5L12 17.4l-5.8 3.1 1.1-6.5-4.7-4.6 6.5-.9z";

/** A line drawing on a 24 by 24 grid, in the colour of the text around it. */
export const Icon = ({ path }: { path: string }) => (
  <svg viewBox="0 0 24 24" class="coinrush-icon" aria-hidden="true">
    <path d={path} />
  </svg>
);

export type ButtonProps = Omit<JSX.IntrinsicElements["button"], "name"> & {
  /** Becomes `data-action`, by which keyboard shortcuts and tests find the button. */
  name: string;
  /** What a press does. False disables the button. */
  act: ((event: MouseEvent) => void) | false;
};

/**
 * A button with no look of its own.
 *
 * It uses `aria-disabled`, because `disabled` would drop the focus and send the next keys to the
 * notebook. `data-repeats` lets a held key press it again and again.
 */
export const Button = ({ name, act, ...rest }: ButtonProps) => (
  <button
    type="button"
    data-action={name}
    aria-disabled={!act}
    onClick={act || undefined}
    {...rest}
  />
);

/** The main thing to do on a screen or card. */
export const BigButton = (props: ButtonProps) => <Button class="coinrush-big-button" {...props} />;

export const PlainButton = (props: ButtonProps) => (
  <Button class="coinrush-plain-button" {...props} />
);

/** A button that shows only an icon. `label` is its tooltip and its accessible name. */
export const IconButton = ({
  icon,
  label,
  ...rest
}: ButtonProps & { icon: string; label: string }) => (
  <Button title={label} aria-label={label} {...rest}>
    <Icon path={icon} />
  </Button>
);

/** Enters or leaves full screen. It is absent where the host allows no full screen. */
export function FullScreenButton() {
  const { fullScreen, language } = useShell();
  const [, setIsOn] = useState(fullScreen.isOn);
  const [isAllowed, setIsAllowed] = useState(document.fullscreenEnabled);
  useLayoutEffect(() => fullScreen.subscribe(setIsOn), [fullScreen]);
  const mode = fullScreen.isOn ? "leaveFullScreen" : "fullScreen";
  // A host may refuse only once it is asked.
  const toggle = () => fullScreen.toggle().catch(() => setIsAllowed(false));
  return (
    isAllowed && (
      <IconButton
        name="full_screen"
        class="coinrush-full-screen"
        icon={ICONS[mode]}
        label={SHELL_WORDS[language][mode]}
        act={toggle}
      />
    )
  );
}

export const Star = ({ isLit = true }) => (
  <svg viewBox="0 0 24 24" class="coinrush-star" aria-hidden="true" data-lit={isLit}>
    <path d={STAR} />
  </svg>
);

/** Three stars, of which the first `count` are lit. */
export const Stars = ({ count }: { count: number }) => (
  <span class="coinrush-stars" role="img" aria-label={GOAL_WORDS[useShell().language].stars(count)}>
    {[1, 2, 3].map((place) => (
      <Star key={place} isLit={place <= count} />
    ))}
  </span>
);
