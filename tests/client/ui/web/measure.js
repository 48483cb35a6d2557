// Draws each view on the real page, and returns what a player could not see or could not hit.
async (views) => {
  const { draw } = await import("./frame.js");
  const [LEAST_FONT, LEAST_BUTTON] = [10, 40];
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const inside = (r, box) => r.left > box.left - 1 && r.right < box.right + 1 && r.top > box.top - 1 && r.bottom < box.bottom + 1;

  // The boxes of an element's letters, less the blank that a font keeps above and below them.
  function letters(element) {
    const range = new Range();
    range.selectNodeContents(element);
    return [...range.getClientRects()].filter((r) => r.width > 1)
      .map((r) => new DOMRect(r.x, r.y + r.height / 5, r.width, r.height * 0.6));
  }

  function paints(element) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    return hasText || backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
  }

  // What holds its contents: whatever clips, and a felt or plate that words must not spill out of.
  const bounds = new Map();
  const boundsOf = (element) =>
    (getComputedStyle(element).overflow !== "visible" || element.matches(".felt, .plate")) && element.getBoundingClientRect();

  function fault(element, boxes) {
    if (!boxes.length || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return "not shown";
    if (!boxes.every((r) => inside(r, new DOMRect(0, 0, innerWidth, innerHeight)))) return "off the screen";
    for (let outer = element; outer; outer = outer.parentElement) {
      if (!bounds.has(outer)) bounds.set(outer, boundsOf(outer));
      const box = bounds.get(outer);
      if (box && !boxes.every((r) => inside(r, box))) return `clipped by ${outer.className}`;
    }
    for (const r of boxes) {
      for (const [x, y] of element.matches("button") ? [[r.x + r.width / 2, r.y + r.height / 2]] : [[r.left + 1, r.top], [r.right - 1, r.bottom]]) {
        if (element.contains(document.elementFromPoint(x, y))) continue;
        const top = document.elementsFromPoint(x, y).find((each) => element.contains(each) || paints(each));
        if (!element.contains(top) && !top.contains(element)) return `covered by ${top.className}`;
      }
    }
  }

  function* facts({ seats, middle, own, timer }) {
    for (const { place, count, call, on_turn } of seats) {
      const seat = `.seat[data-place="${place}"]`;
      yield [`count ${place}`, `${seat} .count span`, count[0]];
      yield [`call ${place}`, `${seat} .called span`, call[0]];
      if (on_turn) yield [`turn ${place}`, `${seat} .on-turn .count span`, count[0]];
    }
    yield ["turn", ".your-turn", own?.turn];
    yield ["timer", ".clock span", timer[0]];
    for (const [text, tone] of middle.lines.flat()) yield [tone === "wish" ? "wish" : "trick", ".told span", text.trim()];
    for (const [n, { rank }] of middle.cards.entries()) yield ["card", `.centre .place:nth-child(${n + 1}) b`, rank];
    for (const { label } of middle.slots) yield ["receiver", ".slot b", label];
  }

  function* faults({ app }) {
    for (const [name, selector, text] of app.body.page === "table" ? facts(app.body) : []) {
      if (!text) continue;
      const element = all(selector).find((each) => each.textContent === text);
      if (!element) yield [name, "missing"];
      else if (parseFloat(getComputedStyle(element).fontSize) < LEAST_FONT) yield [name, "too small"];
      else yield [name, fault(element, name === "receiver" ? [element.getBoundingClientRect()] : letters(element))];
    }
    for (const reason of all(".reasons p")) yield ["reason", fault(reason, letters(reason))];
    // What scrolls is reached by scrolling, but the first banner's answer and a sheet's start are not.
    const buttons = app.sheet ? ".sheet button" : "button";
    for (const button of all(`${buttons}:not(.scroll *, .held + .held:not(:last-child)), ${buttons}:is(.contents > :first-child, .banner:first-child *)`)) {
      const box = button.getBoundingClientRect();
      const name = `button ${button.ariaLabel ?? button.textContent}`;
      yield [name, Math.min(box.width, box.height) < LEAST_BUTTON ? "too small" : fault(button, [box])];
      if (!letters(button).every((r) => inside(r, box)) && button.matches(".button")) yield [name, "narrower than its label"];
    }
    if (!app.body.highlight) yield ["goal", fault(one(".heading p"), letters(one(".heading p span")))];
    for (const box of all(".scroll")) {
      const marked = box.matches("[data-more-below], [data-more-above]");
      if (box.scrollHeight > box.clientHeight + 2 && !marked) yield [box.className, "scrolls with no sign"];
    }
  }

  const found = [];
  for (const [scene, view] of Object.entries(JSON.parse(views))) {
    draw(one("#app"), view);
    bounds.clear();
    all("[inert]").forEach((each) => (each.inert = false)); // it would hide them from the probes
    for (const [name, what] of faults(view)) if (what) found.push(`${scene}: ${name} is ${what}`);
  }
  return found;
}
