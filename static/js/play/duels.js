// Marks the duel being watched, and points the share link at it.
export default function (panel) {
  const buttons = panel.querySelectorAll(".duels [data-replay]");
  for (const chosen of buttons) {
    chosen.addEventListener("click", () => {
      for (const button of buttons) button.ariaPressed = String(button === chosen);
      panel.querySelector("[data-share]").href = chosen.dataset.page;
    });
  }
}
