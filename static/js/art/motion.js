// Pages draw a sprite's first frame. One with data-moving plays, unless the reader asks for less motion.
export const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)");

export const spriteUrl = (hash) => `/sprites/${hash}.png`;

export function playSprite(picture) {
  if (!wantsStillness.matches) picture.setAttribute(picture.matches("img") ? "src" : "href", picture.dataset.moving);
}

export function showSprite(picture, hash) {
  picture.src = wantsStillness.matches ? spriteUrl(hash) : `/sprites/${hash}.moving.png`;
}
