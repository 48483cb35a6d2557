// The pages before and after the table.

import { div, h, svg } from "./dom.js";
import { button, chips, field, line, moves, paragraphs, rows, scores, spans, spread, tappable } from "./parts.js";

const emblem = () =>
  spread(["dog", "mahjong", "phoenix", "dragon"].map((suit) => ({ suit })), { class: "spread fan", "aria-hidden": "true" });

export const welcome = (picture) => [
  div("felt cover", emblem(), h("h1", {}, "Tichu")),
  div(
    "entrance",
    field(picture.field),
    h("p", { class: "ink-bad", role: "alert" }, picture.problem),
    div("small-print", paragraphs(picture.paragraphs)),
  ),
];

export const waiting = ({ text }) => div("felt cover", emblem(), h("h2", {}, text));

const chair = (spec) =>
  h(
    "div",
    { class: "seat", "data-place": spec.place },
    tappable(spec, "plate", {}, h("small", {}, spec.role), h("b", {}, spec.label), h("span", {}, spans(spec.state))),
  );

export const lobby = (picture) => [
  h(
    "section",
    { class: "felt", "data-seats": picture.seats.length },
    picture.seats.map(chair),
    div("centre", emblem(), h("h2", {}, picture.title), h("p", { class: "ink-dim" }, picture.terms)),
  ),
  div(
    "scroll",
    div("choices", picture.tools.map(button)),
    line(picture.watching),
    picture.standings.length > 0 && div("panel", h("h3", {}, picture.tonight), rows(picture.standings)),
    h("p", { class: "ink-dim", role: "status" }, picture.advice),
  ),
  moves(picture.moves),
];

const result = ({ title, subtitle, notes, moves: buttons }, ...details) => [
  div("felt cover", h("h1", {}, title), line(subtitle)),
  div("scroll", details, notes.map((note) => line(note, "note"))),
  moves(buttons),
];

const teamSheet = ({ name, ink, items, sums }) =>
  div(`panel ${ink}`, h("h3", {}, name), rows(items), rows(sums, "sums"));

export const summary = (picture) =>
  result(picture, div("teams", picture.teams.map(teamSheet)), picture.left && chips(picture.left));

export const end = (picture) => result(picture, div("panel", chart(picture.chart), scores(picture.scores)));

function chart(teams) {
  const [width, height, margin, gutter] = [300, 130, 10, 34];
  const all = teams.flatMap((team) => team.totals);
  const [low, high] = [Math.min(...all), Math.max(...all, 100)];
  const x = (round) => gutter + (round * (width - gutter - margin)) / Math.max(teams[0].totals.length - 1, 1);
  const y = (total) => height - margin - ((total - low) * (height - 2 * margin)) / (high - low);
  const level = (total) => [
    svg("line", { x1: gutter, x2: width - margin, y1: y(total), y2: y(total) }),
    svg("text", { x: gutter - 8, y: y(total) + 3 }, total),
  ];
  const course = ({ ink, totals }) =>
    svg(
      "g",
      { class: `ink-${ink}` },
      svg("polyline", { points: totals.map((total, round) => `${x(round)},${y(total)}`).join(" ") }),
      totals.map((total, round) => svg("circle", { cx: x(round), cy: y(total), r: 3 })),
    );
  return svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, [0, high].map(level), teams.map(course));
}
