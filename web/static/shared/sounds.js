// Sounds, made on the spot. Browsers allow them once the visitor has touched the site.

import { preference } from "./preferences.js";

const MUTE_KEY = "arena-is-muted";

/** Each note is its start and length in seconds, its pitch, and the pitch that it slides to. */
const SOUNDS = {
  move: [[0, 0.07, 1100, 260]],
  undo: [[0, 0.16, 620, 330]],
  alert: [[0, 0.12, 660, 660], [0.12, 0.2, 880, 880]],
  lowTime: [[0, 0.09, 1320, 1320], [0.16, 0.09, 1320, 1320], [0.32, 0.09, 1320, 1320]],
  end: [[0, 0.2, 784, 784], [0.16, 0.2, 659, 659], [0.32, 0.5, 523, 523]],
};

/** @type {AudioContext | undefined} */
let audio;
let isMuted = preference(MUTE_KEY) === "true";

for (const type of ["pointerup", "keydown"]) addEventListener(type, prepareSounds);

/** @param {keyof SOUNDS} name */
export function playSound(name) {
  const context = isMuted ? undefined : wake();
  // Notes given to a context that is held back would all sound later, together.
  if (context?.state !== "running") return;
  for (const [start = 0, length = 0, pitch = 0, lastPitch = 0] of SOUNDS[name]) {
    const [from, to] = [context.currentTime + start, context.currentTime + start + length];
    const [tone, volume] = [new OscillatorNode(context, { type: "triangle" }), new GainNode(context)];
    tone.frequency.setValueAtTime(pitch, from).exponentialRampToValueAtTime(lastPitch, to);
    volume.gain.setValueAtTime(0.3, from).exponentialRampToValueAtTime(0.001, to);
    tone.connect(volume).connect(context.destination);
    tone.start(from);
    tone.stop(to);
  }
}

/** Ahead of the first sound, which would otherwise be lost while the device starts. */
export function prepareSounds() {
  if (!isMuted) wake();
}

/** @param {HTMLButtonElement} button */
export function enableMuteButton(button) {
  button.hidden = false;
  button.ariaPressed = String(!isMuted);
  button.addEventListener("click", () => {
    isMuted = !isMuted;
    button.ariaPressed = String(!isMuted);
    preference(MUTE_KEY, String(isMuted));
    playSound("move");
  });
}

function wake() {
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  return audio;
}
