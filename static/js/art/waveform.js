// A sound's loudness over its length, as bars.
import { decodeSound } from "../audio.js";
import { colour } from "../dom.js";

const [BARS, PITCH, HEIGHT] = [32, 8, 96];
const COARSE_RATE = 16000;

// Resolves to the sound's length in seconds.
export async function drawWaveform(canvas, url) {
  canvas.dataset.url = url;
  const sound = await decodeSound(url, COARSE_RATE);
  if (canvas.dataset.url !== url) return null;
  const peaks = new Float32Array(BARS);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    sound.getChannelData(channel).forEach((sample, place) => {
      const bar = Math.floor((place * BARS) / sound.length);
      peaks[bar] = Math.max(peaks[bar], Math.abs(sample));
    });
  }
  const loudest = Math.max(...peaks, 0.01);
  const context = Object.assign(canvas, { width: BARS * PITCH, height: HEIGHT }).getContext("2d");
  peaks.forEach((peak, bar) => {
    const height = Math.max(6, (peak / loudest) * HEIGHT);
    context.roundRect(bar * PITCH + 1.5, (HEIGHT - height) / 2, PITCH - 3, height, 2.5);
  });
  context.fillStyle = colour("accent");
  context.fill();
  return sound.duration;
}

export default function (canvas) {
  drawWaveform(canvas, canvas.dataset.url).catch(() => {});
}
