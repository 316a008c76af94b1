// Up and Down step a number, ten times as far with Shift, and so does dragging its label sideways.
import { store } from "./inputs.js";

const PIXELS_A_STEP = 6;

export const numberIn = (input) => Number(input.value.normalize("NFKC").replace(",", "."));
export const rangeOf = (input) => input.dataset.range.split("–").map(parseFloat);

function stepper(input) {
  const start = numberIn(input);
  const [low, high] = rangeOf(input);
  const coarse = "whole" in input.dataset || Math.abs(start) >= 20;
  const size = coarse ? 1 : high - low <= 10 ? 0.01 : 0.1;
  return (steps) => {
    const value = Math.min(high, Math.max(low, start + steps * size));
    if (!Number.isNaN(value)) store(input, String(Number(value.toFixed(8))));
  };
}

export function enableStepping(form) {
  form.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || event.isComposing || !event.target.dataset.range) return;
    event.preventDefault();
    stepper(event.target)(direction * (event.shiftKey ? 10 : 1));
  });
  form.addEventListener("pointerdown", (down) => {
    const label = down.target;
    if (down.pointerType !== "mouse" || !label.control?.dataset.range || label.control.matches(":disabled")) return;
    const step = stepper(label.control);
    let last = 0;
    label.setPointerCapture(down.pointerId);
    label.onpointermove = ({ clientX }) => {
      const steps = Math.trunc((clientX - down.clientX) / PIXELS_A_STEP);
      if (steps !== last) step((last = steps));
    };
    label.onlostpointercapture = () => {
      label.onpointermove = null;
    };
  });
}
