// This module draws what lies round every page: the bar, the banners, and a sheet on top.

import { div, h } from "./dom.js";
import * as pages from "./pages.js";
import { button, chips, field, iconButton, line, moves, paragraphs, scores } from "./parts.js";
import { table } from "./table.js";

const PAGES = { ...pages, table };

export function frame({ app, welcome }) {
  const body = app?.body ?? { ...welcome, page: welcome.field ? "welcome" : "waiting" };
  return [
    h(
      "div",
      { class: "frame", inert: Boolean(app?.sheet) },
      app ? bar(app) : div(""),
      h("div", { class: "banners", role: "status" }, app?.banners.map(banner)),
      h("main", { class: body.page, "data-key": body.page }, PAGES[body.page](body)),
    ),
    ...(app?.sheet ? [sheet(app.sheet, app.close)] : []),
  ];
}

const bar = ({ heading, detail, score, icons }) =>
  h(
    "header",
    {},
    div("heading", h("b", {}, heading), line([detail])),
    div("score", score.map(([[name, tone], total]) => div(`ink-${tone}`, h("small", {}, name), h("b", {}, total)))),
    div("icons", icons.map(iconButton)),
  );

const banner = ([text, tone, answer]) => div(`banner ${tone}`, h("p", {}, text), button(answer));

const sheet = (spec, close) =>
  h(
    "div",
    { class: "shade", "data-key": spec.title },
    h("div", { class: "outside", "data-tap": close.tap }),
    h(
      "div",
      { class: "sheet", role: "dialog", "aria-modal": "true", "aria-label": spec.title },
      h("header", {}, h("h2", {}, spec.title), iconButton(close)),
      spec.scores ? div("scroll", scores(spec.scores)) : div(""),
      div(
        spec.lines.length ? "scroll from-end" : "scroll",
        div("contents", spec.items.map(button), spec.hands.map(chips), paragraphs(spec.paragraphs), spec.lines.map((each) => line(each))),
      ),
      spec.moves.length > 0 && moves(spec.moves),
      spec.field && field(spec.field),
    ),
  );
