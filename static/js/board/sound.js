/** Quiet sounds, made on the spot with Web Audio. */

import { DRAW } from "../engine/position.js";
/** @import { Shown } from "./types.js" */
import { afterFrame } from "../lib/dom.js";
import { settings } from "./settings.js";

/** A pentatonic scale, so that any run of cards is a tune. */
const SCALE = [0, 2, 4, 7, 9];
const ROOT_HZ = 262;
const HIGHEST_STEP = 16;
/** Longer than any tune. */
const IDLE_MS = 3000;

/** @type {AudioContext | undefined} */
let context;
/** @type {number | undefined} */
let idleTimer;

/**
 * Run the audio until it has been idle for a while. Left running, it keeps a device awake.
 * @param {AudioContext} audio
 */
function wake(audio) {
  audio.resume().catch(() => {});
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => audio.suspend().catch(() => {}), IDLE_MS);
}

/** @param {number} step */
function pitch(step) {
  const semitones = 12 * Math.floor(step / 5) + (SCALE[step % 5] ?? 0);
  return ROOT_HZ * 2 ** (semitones / 12);
}

/**
 * @param {number[]} notes In hertz, one after another.
 * @param {number} seconds How long each rings.
 */
function ring(notes, seconds) {
  const isAllowed = navigator.userActivation?.hasBeenActive ?? true;
  if (!settings.sound || document.hidden || !isAllowed || !window.AudioContext) return;
  // Opening the audio device is slow.
  afterFrame(() => schedule(notes, seconds));
}

/** @type {(notes: number[], seconds: number) => void} */
function schedule(notes, seconds) {
  context ??= new AudioContext();
  const audio = context;
  wake(audio);
  notes.forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.11;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.07, start + 0.006);
    volume.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  });
}

// iOS starts audio only from inside a gesture, which `ring` has left by the time it plays.
addEventListener("touchend", () => context && settings.sound && wake(context));

export const soundRefusal = () => ring([139, 131], 0.1);

/** @type {(before: Shown, after: Shown) => void} */
export function soundChange(before, after) {
  if (after.status !== before.status && after.status !== "playing") {
    ring((after.status === "won" ? [5, 7, 8, 10, 12, 15] : [3, 2, 0]).map(pitch), 0.7);
  } else if (after.moves < before.moves) ring([220], 0.09);
  else if (after.moves === before.moves) return;
  else if (after.line.charAt(after.moves - 1) === DRAW) ring([175], 0.09);
  else ring([pitch(Math.min(after.chain - 1, HIGHEST_STEP))], 0.4);
}
