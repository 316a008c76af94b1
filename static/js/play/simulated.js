// A button that gives way to a simulated answer once it is in view. If that fails, pressing it tries again.
import { request } from "../http.js";

// The server has few places for simulations, so a page's buttons take turns.
let turn = Promise.resolve(true);

async function answer(button) {
  let response;
  do response = await request(button.dataset.source);
  while (response?.status === 202);
  const drawn = await response?.text().catch(() => null);
  if (drawn) htmx.swap(button, drawn, { swapStyle: "outerHTML" });
  return Boolean(drawn);
}

function ask(button, pressed) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  // After one failure the rest wait for a press, rather than each showing the same error.
  turn = turn.then((fine) => (fine || pressed) && answer(button)).finally(() => (button.ariaBusy = "false"));
}

// One for all, so that they are answered in the page's order.
const sight = new IntersectionObserver((seen) => seen.forEach((it) => it.isIntersecting && ask(it.target, false)), {
  rootMargin: "200px",
});

export default function (button) {
  sight.observe(button);
  button.addEventListener("click", () => ask(button, true));
  return () => sight.unobserve(button);
}
