// The start page's fights: when one ends, the next begins.
export default function (reel) {
  reel.addEventListener("ended", () => {
    const shown = reel.querySelector("[data-replay][aria-pressed=true]");
    (shown.nextElementSibling ?? shown.parentElement.firstElementChild).click();
  });
}
