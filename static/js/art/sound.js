// The button that plays a sound and shows its waveform.
import { drawWaveform } from "./waveform.js";

const audio = new Audio();
let sounding;

function stop() {
  audio.pause();
  if (sounding) sounding.ariaPressed = "false";
  sounding = null;
}
audio.addEventListener("ended", stop);

export function soundButton(button) {
  const [canvas, length] = [button.querySelector("canvas"), button.querySelector("[data-seconds]")];
  const hush = () => sounding === button && stop();
  button.addEventListener("click", () => {
    if (sounding === button) return stop();
    stop();
    [sounding, button.ariaPressed, audio.src] = [button, "true", canvas.dataset.url];
    audio.play().catch(hush);
  });
  return {
    hush,
    async show(url) {
      hush();
      const seconds = await drawWaveform(canvas, url);
      if (seconds) length.textContent = `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
    },
  };
}

export default function (button) {
  const { show, hush } = soundButton(button);
  show(button.dataset.url).catch(({ message }) => Object.assign(button, { disabled: true, title: message }));
  return hush;
}
