// Artists' sounds, with synthesised effects for whatever has none, and music. Volumes run from 0 to 100.
import { decodeSound } from "../audio.js";
import { TICKS_PER_SECOND } from "./tape.js";

const BEAT_TICKS = 12;
// Semitones above A1: a bass line, and a tune on the pentatonic scale that rests where it is null.
const BASS = [0, 0, -4, -2];
const TUNE = [24, null, 27, 31, null, 29, 27, null, 24, null, 34, 31, null, 36, 34, 31];
const pitch = (semitones) => 55 * 2 ** (semitones / 12);
const MOST_IN_A_FRAME = 3;
const MOST_AT_ONCE = 16;
const KEPT = 60;
const RATE = 48000;
const PIECE_TICKS = 4 * TICKS_PER_SECOND;

// Each note is [wave, from Hz, to Hz, seconds, loudness, delay].
const NOTES = {
  clash: ({ value }) =>
    value < 1
      ? []
      : [1870, 2640, 3910].map((hertz) => ["triangle", hertz, hertz * 0.96, 0.3, Math.min(0.16, value / 90)]),
  damage: ({ value, detail }) =>
    value < 0.5 ? [] : [["square", 190 + detail * 70, 55, 0.11, Math.min(0.2, 0.05 + value / 60)]],
  wall: () => [["sine", 130, 50, 0.12, 0.3]],
  fire: () => [["sawtooth", 880, 220, 0.08, 0.04]],
  cast: () => [["sine", 420, 940, 0.16, 0.1]],
  release: () => [["triangle", 700, 1400, 0.1, 0.1]],
  resonance: () => [659, 880, 1319].map((hertz, place) => ["sine", hertz, hertz, 0.45, 0.1, place * 0.06]),
  heal: () => [523, 784].map((hertz, place) => ["sine", hertz, hertz, 0.18, 0.05, place * 0.07]),
  shield: () => [["triangle", 300, 600, 0.2, 0.08]],
  absorb: () => [["triangle", 1100, 900, 0.08, 0.06]],
  wave: () => [220, 330].map((hertz, place) => ["sawtooth", hertz, hertz, 0.35, 0.08, place * 0.18]),
  death: ({ actor }) => [["sawtooth", 320, 30, actor?.type === "top" ? 0.9 : 0.2, 0.16]],
};

const decoded = new Map();

// A sound that cannot be had resolves to null, and its synthesised effect plays instead.
function decode({ url }) {
  if (!decoded.has(url)) {
    if (decoded.size >= KEPT) decoded.delete(decoded.keys().next().value);
    decoded.set(
      url,
      decodeSound(url, RATE).catch(() => decoded.delete(url) && null),
    );
  }
  return decoded.get(url);
}

// Plays into a live or an offline context. Each `when` is in that context's seconds.
function createBand(audio, output, { music, effects }) {
  let voices = [];

  function play(when, volume, [type, from, to, seconds, loudness, delay = 0]) {
    if (!volume) return;
    const start = when + delay;
    const [tone, envelope] = [new OscillatorNode(audio, { type }), new GainNode(audio, { gain: 0 })];
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime((loudness * volume) / 100, start + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(envelope).connect(output);
    tone.start(start);
    tone.stop(start + seconds);
  }

  function playSample(when, buffer) {
    if (!effects) return;
    voices = voices.filter(({ end }) => end > when);
    if (voices.length >= MOST_AT_ONCE) voices.shift().node.stop(when);
    const node = new AudioBufferSourceNode(audio, { buffer });
    node.connect(new GainNode(audio, { gain: effects / 100 })).connect(output);
    node.start(when);
    voices.push({ node, end: when + buffer.duration });
  }

  function playEffects(when, events, samples) {
    const sampleOf = ({ kind, source }) => samples[source?.sounds?.[kind]];
    const own = events.filter(sampleOf);
    for (const sample of new Set(own.map(sampleOf))) playSample(when, sample);
    // A spell's own sound takes the place of the one that its cast would make.
    const isVoiced = (event) =>
      sampleOf(event) ||
      (event.kind === "cast" && own.some(({ kind, actor }) => kind === "action" && actor === event.actor));
    const plain = events.filter((event) => event.kind in NOTES && !isVoiced(event));
    for (const event of [...new Map(plain.map((event) => [event.kind, event])).values()].slice(0, MOST_IN_A_FRAME))
      NOTES[event.kind](event).forEach((note) => play(when, effects, note));
  }

  function playBeat(when, beat) {
    const [bass, tune] = [pitch(12 + BASS[Math.floor(beat / 8) % BASS.length]), TUNE[beat % TUNE.length]];
    if (beat % 2 === 0) play(when, music, ["triangle", bass, bass, 0.34, 0.2]);
    if (tune !== null) play(when, music, ["sine", pitch(12 + tune), pitch(12 + tune), 0.4, 0.06]);
  }

  return {
    // Sounds what lies between two ticks.
    advance(when, tape, samples, from, to) {
      playEffects(when, tape.eventsBetween(from, to), samples);
      const beat = Math.floor(to / BEAT_TICKS);
      if (to < tape.ticks && beat > Math.floor(from / BEAT_TICKS)) playBeat(when, beat);
    },
    hush: () => voices.splice(0).forEach(({ node }) => node.stop()),
  };
}

// Keeps many sounds at once from clipping.
function limiter(audio) {
  const node = new DynamicsCompressorNode(audio, { threshold: -3, knee: 0, ratio: 20, attack: 0.001 });
  node.connect(audio.destination);
  return node;
}

export function createSound(volumes) {
  let audio, band;
  let samples = [];

  return {
    // Each sound is used from when it arrives, so a player need not wait for this.
    load({ sounds = [] }) {
      const arriving = (samples = []);
      return Promise.all(sounds.map(async (sound, place) => (arriving[place] = await decode(sound))));
    },

    // Browsers allow sound only once the user has touched the page.
    advance(tape, from, to) {
      if (navigator.userActivation?.hasBeenActive === false) return;
      audio ??= new AudioContext();
      band ??= createBand(audio, limiter(audio), volumes);
      if (audio.state === "suspended") audio.resume();
      band.advance(audio.currentTime, tape, samples, from, to);
    },

    hush: () => band?.hush(),
    close: () => audio?.close(),
  };
}

// All that a replay sounds in its first ticks, as one buffer. It is played in pieces and then mixed,
// since a context spends time on every note that it holds, even before the note begins.
export async function soundtrack(tape, volumes, ticks) {
  const samples = await Promise.all((tape.sounds ?? []).map(decode));
  const ringing = Math.max(1, ...samples.map((sample) => sample?.duration ?? 0));
  const mix = new OfflineAudioContext(2, Math.ceil((ticks / TICKS_PER_SECOND) * RATE), RATE);
  const output = limiter(mix);
  for (let first = 0; first < ticks; first += PIECE_TICKS) {
    const piece = new OfflineAudioContext(2, Math.ceil((PIECE_TICKS / TICKS_PER_SECOND + ringing) * RATE), RATE);
    const band = createBand(piece, piece.destination, volumes);
    for (let tick = first; tick < first + PIECE_TICKS; tick++)
      band.advance((tick - first) / TICKS_PER_SECOND, tape, samples, tick - 1, tick);
    const node = new AudioBufferSourceNode(mix, { buffer: await piece.startRendering() });
    node.connect(output);
    node.start(first / TICKS_PER_SECOND);
  }
  return mix.startRendering();
}
