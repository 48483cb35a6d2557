// This module talks to the gateway: views come in and taps go out. All decisions are made there.

import { morph } from "./dom.js";
import { frame } from "./frame.js";

const RETRY_MS = 1000;
const SILENCE_MS = 9000;
const TOKEN = "tichu-token";

const app = document.querySelector("#app");
const offline = document.querySelector("#offline");

let socket, timer, shown;
let taps = 0;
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
  if (view.app?.vibrate && !shown?.app?.vibrate && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  shown = view;
  document.title = view.app?.window ?? "Tichu";
  document.documentElement.lang = view.language;
  offline.hidden = true;
  offline.textContent = view.offline;
  morph(app, frame(view));
}

function send(tap, text = "") {
  if (socket.readyState !== WebSocket.OPEN) return false;
  taps += 1;
  socket.send(JSON.stringify({ tap, text }));
  return true;
}

app.addEventListener("click", ({ target }) => {
  const tapped = target.closest("[data-tap]");
  // A card rises at once, however slow the Wi-Fi; the next view has the last word.
  if (tapped && send(tapped.dataset.tap) && tapped.matches(".held")) tapped.classList.toggle("chosen");
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (send(form.dataset.submit, form.elements[0].value)) form.reset();
});

document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
