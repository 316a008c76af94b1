// A match's page: reveals the result once the fight has been watched or skipped, and links to the duel being shown.
import { lastChoice } from "../replay/player.js";

function reveal(page) {
  if (!page.classList.replace("watching", "revealed")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  // Back, a reload and a change of language now lead to the result.
  history.replaceState(null, "", location.pathname);
  document.querySelector(".topbar [name=next]").value = location.pathname;
  page.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

export default function (page) {
  page.addEventListener("ended", () => reveal(page));
  page.querySelector(".skipping")?.addEventListener("click", (event) => {
    event.preventDefault();
    page.querySelector("[data-playing] [data-play]")?.click();
    reveal(page);
  });

  const speed = page.querySelector("[data-speed]");
  if (speed) speed.value = lastChoice("match-speed") ?? speed.value;
  speed?.addEventListener("change", () => lastChoice("match-speed", speed.value));

  for (const duel of page.querySelectorAll(".duels [data-replay]"))
    duel.addEventListener("click", () => (page.querySelector("[data-share]").href = duel.dataset.page));
}
