// This module signals an alert by a short tune, which it synthesises, and by a vibration.

// A note is its start and its length in seconds, and the pitch in hertz at its start and its end.
const SIGNALS = {
  turn: { wave: "sine", notes: [[0, 0.12, 660, 660], [0.11, 0.22, 880, 880]], buzz: [70] },
  call: { wave: "triangle", notes: [[0, 0.12, 523, 523], [0.12, 0.12, 784, 784], [0.24, 0.4, 1047, 1047]], buzz: [90, 70, 90] },
  bomb: { wave: "sawtooth", notes: [[0, 0.55, 420, 50]], buzz: [350] },
};
const VOLUME = 0.3;

let audio;

// Browsers allow sound only once it has been started from a tap.
export function allowSound() {
  audio ??= window.AudioContext && new AudioContext();
  if (audio && audio.state !== "running") audio.resume();
}

export function signal({ kind, sound, motion }) {
  const { wave, notes, buzz } = SIGNALS[kind];
  if (motion && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(buzz);
  // Notes given to a suspended context would all sound at the next tap.
  if (sound && audio?.state === "running") notes.forEach((note) => play(wave, ...note));
}

function play(wave, delay, length, from, to) {
  const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length];
  const [tone, volume] = [new OscillatorNode(audio, { type: wave }), new GainNode(audio)];
  tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(end);
}
