// Save as video. Each frame is drawn and encoded in turn, so a slow machine takes longer but drops none.
import * as media from "../../vendor/mediabunny/mediabunny.min.js";
import { localDigits } from "../digits.js";
import { element } from "../dom.js";
import { soundtrack } from "./sound.js";
import { TICKS_PER_SECOND } from "./tape.js";
import { createVideoFrame } from "./video-frame.js";

const FRAMES_PER_SECOND = 30;
const ENDING_TICKS = 2 * TICKS_PER_SECOND;
// The most widely played come first.
const [VIDEO_CODECS, AUDIO_CODECS] = [
  ["avc", "vp9", "av1"],
  ["aac", "opus"],
];
const [VIDEO_QUALITY, AUDIO_QUALITY] = [5_000_000, 128_000].map((bitrate) => new media.Quality({ bitrate }));
const LONGEST_NAME = 80;

// Lets the page answer. Unlike a timer, a message is not slowed in a hidden tab.
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
}

async function record({ canvas, drawAt, ticks, codec, sound, signal, onProgress }) {
  const format = new media.Mp4OutputFormat({ fastStart: "in-memory" });
  const output = new media.Output({ format, target: new media.BufferTarget() });
  const video = new media.CanvasSource(canvas, { codec, quality: VIDEO_QUALITY });
  const audio = sound && new media.AudioBufferSource({ codec: sound.codec, quality: AUDIO_QUALITY });
  const frames = Math.ceil((ticks * FRAMES_PER_SECOND) / TICKS_PER_SECOND);
  output.addVideoTrack(video, { frameRate: FRAMES_PER_SECOND });
  if (audio) output.addAudioTrack(audio);
  try {
    await output.start();
    for (let frame = 0; frame < frames; frame++) {
      signal.throwIfAborted();
      drawAt((frame * TICKS_PER_SECOND) / FRAMES_PER_SECOND);
      await video.add(frame / FRAMES_PER_SECOND, 1 / FRAMES_PER_SECOND);
      onProgress(frame / frames);
      await breathe();
    }
    await audio?.add(await sound.render());
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([output.target.buffer], { type: "video/mp4" });
}

function fileName({ tops }) {
  const names = tops.map(({ source }) => source.title.replace(/[^\p{L}\p{N}]+/gu, " ").trim());
  return `${[...names.join(" - ")].slice(0, LONGEST_NAME).join("")}.mp4`;
}

function whyNot() {
  return isSecureContext
    ? gettext("This browser cannot make videos. Try a recent Chrome, Edge, Firefox or Safari.")
    : gettext("Browsers make videos only on https addresses and on localhost. Open the site at such an address.");
}

// Shows its progress in a dialog within `root`. Closing that cancels it.
export async function saveVideo(root, { tape, pictures, options, volumes }) {
  const [canvas, progress] = [element("canvas", { "aria-hidden": "true" }), element("progress", { value: 0 })];
  const status = element("p", { role: "status" }, gettext("Making the video…"));
  const close = element("button", { type: "button", click: () => dialog.close() }, gettext("Cancel"));
  const title = (progress.ariaLabel = gettext("Save as video"));
  const dialog = element(
    "dialog",
    { class: "player-video", "aria-label": title },
    element(
      "div",
      { class: "stack" },
      element("h2", {}, title),
      canvas,
      progress,
      status,
      element("div", { class: "row" }, close),
    ),
  );
  const closing = new AbortController();
  const { signal } = closing;
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  const drawAt = createVideoFrame(canvas, tape, pictures, options);
  root.appendChild(dialog).showModal();

  function end(text) {
    [status.textContent, close.textContent, progress.hidden] = [text, gettext("Close"), true];
  }

  function fail(text) {
    [status.className, canvas.hidden] = ["notice error", true];
    end(text);
  }

  try {
    const { width, height } = canvas;
    const codec = await media.getFirstEncodableVideoCodec(VIDEO_CODECS, { width, height, quality: VIDEO_QUALITY });
    if (!codec) return fail(whyNot());
    const [ticks, wantsSound] = [tape.ticks + ENDING_TICKS, volumes.music || volumes.effects];
    const audioCodec =
      wantsSound && (await media.getFirstEncodableAudioCodec(AUDIO_CODECS, { quality: AUDIO_QUALITY }));
    const sound = audioCodec ? { codec: audioCodec, render: () => soundtrack(tape, volumes, ticks) } : null;
    const onProgress = (share) => (progress.value = share);
    const file = await record({ canvas, drawAt, ticks, codec, sound, signal, onProgress });
    signal.throwIfAborted();
    const href = URL.createObjectURL(file);
    // A download that has just begun still reads from the address.
    signal.addEventListener("abort", () => setTimeout(() => URL.revokeObjectURL(href), 60_000));
    const link = element("a", { class: "button primary", href, download: fileName(tape) }, gettext("Download again"));
    close.before(link);
    link.click();
    const words = { name: link.download, size: localDigits((file.size / 1e6).toFixed(1)) };
    const saved = interpolate(gettext("Your video is ready: %(name)s, %(size)s MB."), words, true);
    end(wantsSound && !sound ? `${saved} ${gettext("This browser cannot add the sound.")}` : saved);
  } catch (error) {
    if (!signal.aborted)
      fail(interpolate(gettext("The video could not be made: %(cause)s"), { cause: error.message }, true));
  }
}
