// What lies round every page: the bar, the banners, and a sheet on top.

import { div, h } from "./dom.js";
import * as pages from "./pages.js";
import { button, field, iconButton, line, moves, paragraphs, scores } from "./parts.js";
import { table } from "./table.js";

const PAGES = { ...pages, table };

export const frame = (picture) => [
  h(
    "div",
    { class: "frame", inert: Boolean(picture.sheet) },
    picture.bar ? bar(picture.bar) : div(""),
    h("div", { class: "banners", role: "status" }, picture.banners?.map(banner)),
    h("main", { class: picture.page, "data-key": picture.page }, PAGES[picture.page](picture)),
  ),
  ...(picture.sheet ? [sheet(picture.sheet)] : []),
];

const bar = ({ heading, detail, score = [], icons }) =>
  h(
    "header",
    {},
    div("heading", h("b", {}, heading), line(detail)),
    div("score", score.map(([name, total, ink]) => div(`ink-${ink}`, h("small", {}, name), h("b", {}, total)))),
    div("icons", icons.map(iconButton)),
  );

const banner = ({ text, look, button: spec }) => div(`banner ${look}`, h("p", {}, text), button(spec));

const sheet = (spec) =>
  h(
    "div",
    { class: "shade", "data-key": spec.title },
    h("div", { class: "outside", "data-tap": spec.close.tap }),
    h(
      "div",
      { class: "sheet", role: "dialog", "aria-modal": "true", "aria-label": spec.title },
      h("header", {}, h("h2", {}, spec.title), iconButton(spec.close)),
      spec.scores ? div("scroll", scores(spec.scores)) : div(""),
      div(
        spec.lines ? "scroll from-end" : "scroll",
        div("contents", spec.items?.map(button), paragraphs(spec.paragraphs ?? []), spec.lines?.map((each) => line(each))),
      ),
      spec.moves && moves(spec.moves),
      spec.field && field(spec.field),
    ),
  );
