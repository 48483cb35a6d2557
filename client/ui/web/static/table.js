// This module draws the table: the others round the felt, and one's own cards under the thumb.

import { div, h } from "./dom.js";
import { art, button, card, chips, line, moves, spans, spread, tappable } from "./parts.js";

export function table({ seats, middle, highlight, tracker, question, own }) {
  const others = own ? seats.filter((seat) => seat.place) : seats;
  const me = own && seats.find((seat) => !seat.place);
  return [
    h(
      "section",
      { class: `felt ${middle.bomb ? "bombed" : ""}`, "data-seats": seats.length },
      others.map((seat) => plate(seat, seats.length)),
      centre(middle, seats.length),
      line(tracker, "tracker"),
      div("moments", highlight && h("div", { "data-key": highlight.sentence }, h("b", {}, highlight.word), highlight.sentence)),
      question && ask(question),
    ),
    own && ownEnd(own, me),
  ];
}

const plate = ({ place, name, tone, on_turn, cards, count, call, remark, doing }, seats) =>
  h(
    "div",
    { class: "seat", "data-place": place, "data-end": (place * 2) % seats === 0 },
    div(
      `plate ${tone} ${on_turn ? "on-turn" : ""}`,
      h("b", {}, name),
      div("backs", Array.from({ length: cards }, () => h("i", {}))),
      line([count]),
      line([call], "called"),
    ),
    div("doing", line([remark]), line([doing])),
  );

function centre({ title, cards, source: from, slots, lines }, seats) {
  const side = from === 0 ? "below" : from * 2 === seats ? "above" : from * 2 < seats ? "right" : "left";
  return div(
    "centre",
    title && h("h2", {}, title),
    cards.length > 0 && spread(cards, { "data-key": cards.map((each) => each.card).join(), "data-from": side }),
    slots.length > 0 && div("slots", slots.map(slot)),
    h("div", { class: "told", "aria-live": "polite" }, lines.map((each) => line(each))),
  );
}

const slot = (spec) =>
  tappable(spec, "slot", {}, spec.face ? card(spec.face) : div("card gap"), h("b", {}, spec.label));

const ask = ({ text, topic, options }) =>
  h("div", { class: `question ${topic}`, role: "group", "data-key": topic }, h("h2", {}, text), div("options", options.map(button)));

const ownEnd = ({ turn, exchange, hand, verdict, tools, moves: buttons }, me) => [
  div(
    "own",
    div(
      "standing",
      h("p", { role: "status" }, turn ? h("b", { class: "your-turn" }, turn) : spans([[me.name, "us"]]), " ", spans(me.cards ? [me.call] : [me.call, me.count])),
      exchange.map(chips),
    ),
    line(verdict, "verdict"),
  ),
  h("div", { class: "hand", "data-columns": hand.length > 7 ? Math.ceil(hand.length / 2) : 7 },
    hand.map((spec) =>
      tappable(spec, "held", { "aria-label": spec.label, "aria-pressed": String(Boolean(spec.look)) }, card(spec.face ?? {})))),
  div("tools", tools.map((spec) => tappable(spec, "tool", {}, art(spec.look, "stroke"), h("span", {}, spec.label)))),
  moves(buttons),
];
