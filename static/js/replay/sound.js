// Artists' sounds, with synthesised effects for whatever has none, and music. Volumes run from 0 to 100.
const BEAT_TICKS = 12;
// Semitones above A1: a bass line, and a tune on the pentatonic scale that rests where it is null.
const BASS = [0, 0, -4, -2];
const TUNE = [24, null, 27, 31, null, 29, 27, null, 24, null, 34, 31, null, 36, 34, 31];
const pitch = (semitones) => 55 * 2 ** (semitones / 12);
const MOST_IN_A_FRAME = 3;
const MOST_AT_ONCE = 16;
const KEPT = 60;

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
  wave: () => [220, 330].map((hertz, place) => ["sawtooth", hertz, hertz, 0.35, 0.08, place * 0.18]),
  death: ({ actor }) => [["sawtooth", 320, 30, actor?.type === "top" ? 0.9 : 0.2, 0.16]],
};

const decoded = new Map();

// A sound that cannot be had resolves to null, and its synthesised effect plays instead.
function decode(url) {
  if (!decoded.has(url)) {
    if (decoded.size >= KEPT) decoded.delete(decoded.keys().next().value);
    // An offline context may decode before the user has touched the page.
    const buffer = fetch(url)
      .then((response) => response.arrayBuffer())
      .then((bytes) => new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes))
      .catch(() => decoded.delete(url) && null);
    decoded.set(url, buffer);
  }
  return decoded.get(url);
}

// A `silent` one is heard only in its stream.
export function createSound({ music, effects, silent = false }) {
  let audio, output;
  let samples = [];
  const sounding = new Set();

  function open() {
    if (!audio) {
      audio = new AudioContext();
      // Keeps many sounds at once from clipping.
      output = new DynamicsCompressorNode(audio, { threshold: -3, knee: 0, ratio: 20, attack: 0.001 });
      if (!silent) output.connect(audio.destination);
    }
    if (audio.state === "suspended") audio.resume();
  }

  function play(volume, [type, from, to, seconds, loudness, delay = 0]) {
    if (!volume) return;
    const start = audio.currentTime + delay;
    const [tone, envelope] = [new OscillatorNode(audio, { type }), new GainNode(audio, { gain: 0 })];
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime((loudness * volume) / 100, start + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(envelope).connect(output);
    tone.start(start);
    tone.stop(start + seconds);
  }

  function stop(voice) {
    sounding.delete(voice);
    voice.stop();
  }

  function playSample(buffer) {
    if (!effects) return;
    if (sounding.size >= MOST_AT_ONCE) stop(sounding.values().next().value);
    const voice = new AudioBufferSourceNode(audio, { buffer });
    voice.connect(new GainNode(audio, { gain: effects / 100 })).connect(output);
    voice.addEventListener("ended", () => sounding.delete(voice));
    sounding.add(voice);
    voice.start();
  }

  function playEffects(events) {
    const sampleOf = ({ kind, source }) => samples[source?.sounds?.[kind]];
    const own = events.filter(sampleOf);
    new Set(own.map(sampleOf)).forEach(playSample);
    // A spell's own sound takes the place of the one that its cast would make.
    const isVoiced = (event) =>
      sampleOf(event) ||
      (event.kind === "cast" && own.some(({ kind, actor }) => kind === "action" && actor === event.actor));
    const plain = events.filter((event) => event.kind in NOTES && !isVoiced(event));
    for (const event of [...new Map(plain.map((event) => [event.kind, event])).values()].slice(0, MOST_IN_A_FRAME))
      NOTES[event.kind](event).forEach((note) => play(effects, note));
  }

  function playBeat(beat) {
    const [bass, tune] = [pitch(12 + BASS[Math.floor(beat / 8) % BASS.length]), TUNE[beat % TUNE.length]];
    if (beat % 2 === 0) play(music, ["triangle", bass, bass, 0.34, 0.2]);
    if (tune !== null) play(music, ["sine", pitch(12 + tune), pitch(12 + tune), 0.4, 0.06]);
  }

  return {
    // Each sound is used from when it arrives, so a player need not wait for this.
    load({ sounds = [] }) {
      const arriving = (samples = []);
      return Promise.all(sounds.map(async ({ url }, place) => (arriving[place] = await decode(url))));
    },

    // Sounds what lies between two moments. Browsers allow it only once the user has touched the page.
    advance(tape, from, to) {
      if (navigator.userActivation?.hasBeenActive === false) return;
      open();
      playEffects(tape.eventsBetween(from, to));
      const beat = Math.floor(to / BEAT_TICKS);
      if (to < tape.ticks && beat > Math.floor(from / BEAT_TICKS)) playBeat(beat);
    },

    hush: () => sounding.forEach(stop),

    stream() {
      open();
      // A recorder waits for a track that carries nothing, so this one always carries silence.
      const silence = new ConstantSourceNode(audio, { offset: 0 });
      silence.connect(output);
      silence.start();
      return output.connect(new MediaStreamAudioDestinationNode(audio)).stream;
    },

    close: () => audio?.close(),
  };
}
