// The window's sounds. A browser stays silent until the first tap or key.

import { lasting } from "./storage.js";

const VOLUME = 0.5;
const clips = new Map();
let output = null;
let muted = lasting.get("muted") === true;

export const isMuted = () => muted;

export function toggleMute() {
  muted = !muted;
  lasting.set("muted", muted);
  // An iPhone's silent switch mutes a page. Whoever turns the sound on by hand means to hear it.
  if (navigator.audioSession) navigator.audioSession.type = muted ? "auto" : "playback";
}

export function wakeSound() {
  if (muted || !window.AudioContext) return;
  if (!output) {
    output = new GainNode(new AudioContext(), { gain: VOLUME });
    output.connect(output.context.destination);
  }
  if (output.context.state !== "running") output.context.resume().catch(() => {});
}

export async function play(name) {
  if (muted || document.hidden || output?.context.state !== "running") return;
  const { context } = output;
  try {
    if (!clips.has(name)) {
      const file = fetch(`/sounds/${name}.wav`).then((response) => response.arrayBuffer());
      clips.set(name, file.then((bytes) => context.decodeAudioData(bytes)));
    }
    const source = new AudioBufferSourceNode(context, { buffer: await clips.get(name) });
    source.connect(output);
    source.start();
  } catch {
    clips.delete(name); // The link may be down. Next time, fetch it again.
  }
}
