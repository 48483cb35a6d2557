// This module talks to the gateway: views come in and taps go out. All decisions are made there.

import { allowSound, signal } from "./alerts.js";
import { followSheet } from "./back_button.js";
import { fit, markMore } from "./fit.js";
import { draw } from "./frame.js";
import { judge, watch } from "./tap_guard.js";

const RETRY_MS = 1000;
const SILENCE_MS = 9000;
const TOKEN = "tichu-token";

const app = document.querySelector("#app");
const offline = document.querySelector("#offline");

let socket, timer, shown;
let taps = 0;
let latest; // the last view on this connection
let submitted; // a field's text, until the gateway has taken or refused it
let token = stored(() => localStorage.getItem(TOKEN)) ?? "";

// A browser that allows no storage can still play, until its page is reloaded.
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function connect() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
  taps = 0;
  latest = submitted = null;
  socket.onopen = () => socket.send(JSON.stringify({ token, languages: navigator.languages.join() }));
  socket.onmessage = ({ data }) => {
    expect(SILENCE_MS);
    const view = JSON.parse(data);
    if (view && view.taps >= taps) show(view);
  };
  socket.onclose = () => {
    showOffline();
    expect(RETRY_MS);
  };
  expect(SILENCE_MS);
}

// A phone that was locked often keeps a dead socket and is never told.
function expect(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    showOffline();
    connect();
  }, milliseconds);
}

function showOffline() {
  offline.hidden = !shown || Boolean(shown.app?.last);
}

function show(view) {
  if (view.token && view.token !== token) {
    token = view.token;
    stored(() => localStorage.setItem(TOKEN, token));
  }
  // A connection's first view brings whatever alert came last, however long ago.
  const alert = view.app?.alert;
  if (alert && latest?.app && alert.serial !== latest.app.alert?.serial) signal(alert);
  const asked = view.taps > latest?.taps;
  shown = latest = view;
  document.title = view.app?.window ?? "Tichu";
  document.documentElement.lang = view.language;
  offline.hidden = true;
  offline.textContent = view.offline;
  watch(() => draw(app, view), asked);
  followSheet(view.app?.sheet && (() => send(view.app.close.tap)));
  // A refused text stays, to be mended.
  if (submitted && view.app?.sheet && !view.app.sheet.problem) {
    submitted.input.value = submitted.input.value.replace(submitted.text, "");
  }
  submitted = null;
}

function send(tap, text = "") {
  if (socket.readyState !== WebSocket.OPEN) return false;
  taps += 1;
  socket.send(JSON.stringify({ tap, text }));
  return true;
}

// A greyed button gets no click, but the finger's lifting is still seen.
app.addEventListener("pointerup", ({ target }) => {
  const why = target.closest("[data-why]")?.dataset.why;
  if (why) send(why);
}, true);

app.addEventListener("click", (event) => {
  allowSound();
  const tapped = event.target.closest("[data-tap]");
  if (!tapped) return;
  const verdict = judge(tapped, event);
  if (verdict === "early") send("too-early");
  if (verdict !== "meant") return;
  // A card rises at once, however slow the Wi-Fi; the next view has the last word.
  if (send(tapped.dataset.tap) && tapped.matches(".held")) tapped.classList.toggle("chosen");
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  const [input] = event.target.elements;
  if (!submitted && send(event.target.dataset.submit, input.value)) submitted = { input, text: input.value };
});

app.addEventListener("scroll", ({ target }) => target.matches(".scroll") && markMore(target), true);
addEventListener("resize", () => fit(app));

document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
