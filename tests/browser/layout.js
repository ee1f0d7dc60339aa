// Lists what a player can't see or press in the view `root`, which has `height` pixels to fit in.
async (root, height) => {
  const CONTROLS = "button, input, textarea, summary";
  const LONG_LISTS =
    ".coinrush-games .coinrush-card-body, .coinrush-long-list, " +
    ".coinrush-meanings:has(table) .coinrush-card-body, .coinrush-grid";
  const SLACK = 1.5;
  // The tray's labels follow a new size by way of a ResizeObserver.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  scrollTo(0, 0);

  const faults = new Set();
  const boxOf = (it) => it.getBoundingClientRect();
  const nameOf = (it) => it.dataset.action ?? (it.textContent.trim().slice(0, 30) || it.className);
  const sticksOut = (a, b) =>
    Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  // A dialog is meant to cover the view, and a result card the tray and the scores that it repeats.
  const hasResult = root.querySelector(".coinrush-over")?.checkVisibility();
  const underResult = hasResult ? ", .coinrush-table, .coinrush-scores" : "";
  const isShown = (it) =>
    it.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !it.closest(`[inert], .coinrush-unseen, .coinrush-float${underResult}`);

  /** The lines of an element's own text, without the font's empty margins. */
  const linesOf = (element) =>
    [...element.childNodes]
      .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
      .flatMap((node) => {
        const range = new Range();
        range.selectNode(node);
        return [...range.getClientRects()];
      })
      .map((it) => new DOMRect(it.x, it.y + it.height * 0.2, it.width, it.height * 0.6));

  const elements = [...root.querySelectorAll("*")].filter(isShown);
  const controls = elements
    .filter((it) => it.matches(CONTROLS))
    .map((element) => ({ element, box: boxOf(element) }));
  const labels = elements.flatMap((element) => {
    if (element.closest(".coinrush-chip") && !element.matches(".coinrush-chip")) return [];
    const boxes = element.matches(".coinrush-chip") ? [boxOf(element)] : linesOf(element);
    return boxes.filter((box) => box.width > 0).map((box) => ({ element, box }));
  });

  const view = boxOf(root);
  if (view.height > height + SLACK) faults.add(`the view is ${Math.round(view.height)} px high`);
  if (view.right > innerWidth + SLACK) faults.add("the view is wider than the window");

  /** Whether the part is in sight. Being out of sight is a fault, except in a long list. */
  function checkClipping({ element, box }) {
    for (let around = element; root.contains(around); around = around.parentElement) {
      const { overflow, textOverflow, display } = getComputedStyle(around);
      const isFrame = around === root || around.matches(".coinrush-card, button:not([data-slot])");
      const bounds = isFrame || (overflow !== "visible" && display !== "inline");
      if (!bounds || !sticksOut(box, boxOf(around))) continue;
      if (!around.matches(LONG_LISTS) && textOverflow !== "ellipsis")
        faults.add(`"${nameOf(element)}" is clipped by ${around.className}`);
      return false;
    }
    return true;
  }

  function checkCover({ element, box }) {
    const isControl = element.matches(CONTROLS);
    for (const share of [0.15, 0.5, 0.85]) {
      const top = document.elementFromPoint(box.x + box.width * share, box.y + box.height * share);
      // Anything can take a button's press, but only a card or a button hides words.
      const cover = isControl ? top : top?.closest(".coinrush-card, button:not([data-slot])");
      const isOwn = element.contains(cover) || (!isControl && cover?.contains(element));
      const letsPressesThrough = getComputedStyle(element).pointerEvents === "none";
      if (cover && !isOwn && !letsPressesThrough && !element.matches("[data-slot]"))
        faults.add(`"${nameOf(element)}" is covered by ${cover.className || nameOf(cover)}`);
    }
  }

  const labelsInSight = labels.filter(checkClipping);
  [...controls.filter(checkClipping), ...labelsInSight].forEach(checkCover);
  for (const [at, a] of labelsInSight.entries()) {
    for (const b of labelsInSight.slice(at + 1)) {
      if (a.element !== b.element && overlap(a.box, b.box))
        faults.add(`"${nameOf(a.element)}" overlaps "${nameOf(b.element)}"`);
    }
  }
  const isTouch = matchMedia("(pointer: coarse)").matches;
  for (const { element, box } of controls) {
    if (isTouch && element.closest(".coinrush-controls button") && Math.min(box.width, box.height) < 40)
      faults.add(`"${nameOf(element)}" is too small for a finger`);
  }
  for (const list of elements.filter((it) => it.matches(LONG_LISTS))) {
    const hasShadows = getComputedStyle(list).backgroundAttachment.includes("local");
    if (list.scrollHeight > list.clientHeight + SLACK && !hasShadows)
      faults.add(`${list.className} doesn't show that it scrolls`);
  }
  return [...faults];
}
