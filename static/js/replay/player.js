// The replay player of replays/player.html: the clock and the controls. It sends "ended" when a fight has played out.
import { pixelRatio } from "../arena/view.js";
import { keepSharp } from "../dom.js";
import { request } from "../http.js";
import { toast } from "../toast.js";
import { isCloseUp } from "./camera.js";
import { LONGEST_EFFECT } from "./effects.js";
import { createHud } from "./hud.js";
import { createLog } from "./log.js";
import { loadPictures } from "./pictures.js";
import { createSound } from "./sound.js";
import { createStage } from "./stage.js";
import { FORMAT_VERSION, TICKS_PER_SECOND, clock, readTape } from "./tape.js";
import { createTimeline } from "./timeline.js";

const LONGEST_FRAME_MS = 100;
// While the fight plays, the bars, clock and slider change less often than the arena, since each change is a layout.
const PAGE_EVERY_MS = 45;
const RUN_UP_TICKS = 45;

// Reads the user's last choice, after storing a new one if given. A browser that blocks site data throws.
export function lastChoice(name, choice) {
  try {
    if (choice) localStorage.setItem(`replay-${name}`, choice);
    return localStorage.getItem(`replay-${name}`);
  } catch {
    return null;
  }
}

export function createPlayer(root) {
  const part = (name) => root.querySelector(`[data-${name}]`);
  const isOn = (name) => part(name).ariaPressed === "true";
  const [canvas, slider] = [part("canvas"), part("seek")];
  const stage = createStage(canvas);
  const volumes = { music: Number(root.dataset.musicVolume), effects: Number(root.dataset.effectsVolume) };
  const sound = createSound(volumes);
  // While it plays, a moment is shown with what led to it.
  const timeline = createTimeline(root, (tick) => seek(playing ? tick - RUN_UP_TICKS : tick));
  const [showHud, showLog] = [createHud(root), createLog(part("events"), hold)];
  let tape, pictures, overlay, frame, lastFrameAt;
  let [now, playing, latestShown, pageShownAt] = [0, false, 0, 0];
  let heldByUser = matchMedia("(prefers-reduced-motion: reduce)").matches;
  part("camera").ariaPressed = lastChoice("camera") ?? String(!heldByUser);
  const switches = () => ({ follows: isOn("camera"), hitboxes: isOn("hitboxes") });

  function draw() {
    if (!tape) return;
    const tick = Math.min(Math.floor(now), tape.ticks);
    // What is drawn over the arena is dragged, so the camera holds still for it.
    stage.draw(now, { ...switches(), ...(overlay && { overlay, follows: false }) });
    if (playing && performance.now() - pageShownAt < PAGE_EVERY_MS) return;
    pageShownAt = performance.now();
    part("camera").toggleAttribute("disabled", Boolean(overlay) || root.hasAttribute("data-close-up"));
    timeline.show(now);
    showHud(tape, now);
    showLog(tape, now, playing);
    slider.value = tick;
    slider.ariaValueText = clock(tick);
  }

  function advance(time) {
    const elapsed = Math.min(LONGEST_FRAME_MS, time - (lastFrameAt ?? time));
    const before = now;
    lastFrameAt = time;
    now += (elapsed / 1000) * TICKS_PER_SECOND * (now < tape.ticks ? Number(part("speed").value) : 1);
    if (isOn("sound")) sound.advance(tape, before, now);
    if (now < tape.ticks + LONGEST_EFFECT) frame = requestAnimationFrame(advance);
    else finish();
    draw();
  }

  function finish() {
    setPlaying(false);
    root.dispatchEvent(new Event("ended", { bubbles: true }));
  }

  function setPlaying(wanted) {
    cancelAnimationFrame(frame);
    [playing, lastFrameAt] = [wanted && Boolean(tape), null];
    if (playing) frame = requestAnimationFrame(advance);
    else if (now < tape?.ticks) sound.hush();
    root.toggleAttribute("data-playing", playing);
    part("play").ariaLabel = part("play").title = playing ? gettext("Pause") : pgettext("replay", "Play");
  }

  function seek(tick) {
    now = Math.max(0, Math.min(tick, tape?.ticks ?? 0));
    pageShownAt = 0;
    sound.hush();
    draw();
  }

  // Stops at a tick because the user asked, so a new replay will not start by itself.
  function hold(tick) {
    heldByUser = true;
    setPlaying(false);
    seek(tick);
  }

  function play() {
    if (now >= tape?.ticks) now = 0;
    heldByUser = false;
    setPlaying(true);
  }

  const toggle = () => (playing ? hold(now) : play());
  const step = (ticks) => hold(Math.min(Math.floor(now), tape?.ticks ?? 0) + ticks);
  function layOut() {
    if (!tape) return;
    stage.layOut(pixelRatio(canvas));
    timeline.layOut();
    draw();
  }

  const isFull = () => document.fullscreenElement === root;
  const toggleFull = () => (isFull() ? document.exitFullscreen() : root.requestFullscreen?.());

  async function record() {
    const wanted = { tape, pictures, volumes, options: switches() };
    hold(now);
    const video = await import("./video.js").catch(() =>
      toast(gettext("The video maker did not load. Reload the page."), "error"),
    );
    if (!root.querySelector("dialog")) video?.saveVideo(root, wanted);
  }

  part("play").addEventListener("click", toggle);
  part("back").addEventListener("click", () => step(-1));
  part("forward").addEventListener("click", () => step(1));
  slider.addEventListener("input", () => seek(Number(slider.value)));
  canvas.addEventListener("click", () => overlay || toggle());
  canvas.addEventListener("keydown", (event) => {
    const stride = event.shiftKey ? TICKS_PER_SECOND : 1;
    const action = {
      " ": toggle,
      ArrowLeft: () => step(-stride),
      ArrowRight: () => step(stride),
      Home: () => seek(0),
      ...(!event.ctrlKey && !event.metaKey && { f: toggleFull }),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  });
  for (const name of ["camera", "hitboxes", "sound", "log"]) {
    part(name).addEventListener("click", () => {
      part(name).ariaPressed = String(!isOn(name));
      part("events").hidden = !isOn("log");
      if (name === "camera") lastChoice("camera", part(name).ariaPressed);
      if (!isOn("sound")) sound.hush();
      draw();
    });
  }
  part("video").addEventListener("click", record);
  part("full").hidden = !document.fullscreenEnabled;
  part("full").addEventListener("click", toggleFull);
  root.addEventListener("fullscreenchange", () => (part("full").ariaPressed = String(isFull())));
  const stopWatchingSize = keepSharp(canvas, layOut);

  return {
    canvas,
    stage,
    draw,
    play,
    hold,
    get isOver() {
      return now >= tape?.ticks;
    },

    // With `carryOn`, the clock stays where it is: the same fight is being shown again with other numbers.
    async show(replay, { carryOn = false } = {}) {
      if (replay.format_version > FORMAT_VERSION)
        return toast(gettext("This replay needs a newer version of the site."), "error");
      const ticket = ++latestShown;
      const loaded = await loadPictures(replay.pictures);
      if (ticket !== latestShown) return;
      const wasOver = this.isOver;
      [tape, pictures] = [readTape(replay), loaded];
      stage.load(tape, pictures);
      timeline.load(tape);
      sound.load(replay);
      root.toggleAttribute("data-close-up", isCloseUp(tape));
      slider.max = tape.ticks;
      root.dataset.loaded = "";
      if (!carryOn) now = 0;
      else if (wasOver) now = tape.ticks + LONGEST_EFFECT;
      if (!carryOn && !heldByUser) setPlaying(true);
      layOut();
    },

    // A function that draws over each frame, or null.
    set overlay(painter) {
      overlay = painter;
      draw();
    },

    stop() {
      setPlaying(false);
      stopWatchingSize();
      root.querySelector("dialog")?.close();
      sound.close();
    },
  };
}

// Plays data-source, and then whichever replay a button with data-replay names.
export default function (root) {
  const player = createPlayer(root);
  let loading;

  async function open(url) {
    loading?.abort();
    loading = new AbortController();
    for (const button of document.querySelectorAll("[data-replay]"))
      button.ariaPressed = String(button.dataset.replay === url);
    const response = await request(url, { signal: loading.signal });
    const replay = response?.ok && (await response.json().catch(() => null));
    if (replay) await player.show(replay);
  }

  async function choose({ target }) {
    const url = target.closest("[data-replay]")?.dataset.replay;
    if (!url) return;
    await open(url);
    player.play();
  }

  document.addEventListener("click", choose);
  if (root.dataset.source) open(root.dataset.source);
  return () => {
    document.removeEventListener("click", choose);
    player.stop();
  };
}
