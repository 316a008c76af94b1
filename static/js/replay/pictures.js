// A replay's sprites, decoded once and kept while the page lives.
import { TICKS_PER_SECOND, after } from "./tape.js";

const KEPT = 300;
const MIDDLE = [0.5, 0.5];
const decoded = new Map();

// Each frame becomes an image of its own, so that smoothing never takes in its neighbours on the sheet.
async function decode(url, frames) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return frames ? Promise.all(frames.map(({ x, y, w, h }) => createImageBitmap(image, x, y, w, h))) : [image];
}

function load(url, frames) {
  const key = JSON.stringify([url, frames?.map(({ x, y, w, h }) => [x, y, w, h])]);
  if (!decoded.has(key)) {
    if (decoded.size >= KEPT) decoded.delete(decoded.keys().next().value);
    decoded.set(
      key,
      decode(url, frames).catch(() => {
        decoded.delete(key);
        return [];
      }),
    );
  }
  return decoded.get(key);
}

async function loadPicture(picture) {
  const images = await load(picture.sheet ?? picture.url, picture.frames);
  if (images.length < 2) return { ...picture, image: images[0] };
  let end = 0;
  const stills = images.map((image, place) => ({ ...picture, image, end: (end += picture.frames[place].ms) }));
  return { ...stills[0], stills };
}

export function loadPictures(pictures) {
  return Promise.all(pictures.map(loadPicture));
}

// The picture as it looks so many ticks into its loop. Nothing else decides that, so seeking finds the same frame.
export function frameAt(picture, ticks) {
  const stills = picture?.stills;
  if (!stills) return picture;
  const ms = ((Math.max(0, ticks) * 1000) / TICKS_PER_SECOND) % stills.at(-1).end;
  return stills[after(stills, ms, (still) => still.end)];
}

const halves = new WeakMap();

// The image, halved until it is less than twice the size that it is drawn at. Plain smoothing then skips no pixel,
// and the browser's better smoothing, which takes three times as long without a graphics card, is not needed.
function reduced(image, across, up) {
  if (image.width < Math.max(2, 2 * across) || image.height < Math.max(2, 2 * up)) return image;
  if (!halves.has(image)) {
    const half = new OffscreenCanvas(Math.ceil(image.width / 2), Math.ceil(image.height / 2));
    half.getContext("2d").drawImage(image, 0, 0, half.width, half.height);
    halves.set(image, half.transferToImageBitmap());
  }
  return reduced(halves.get(image), across, up);
}

// Draws a picture with its pivot on a point of the world, turned by the angle. Without a height it keeps its shape.
export function stamp(context, picture, x, y, angle, width, height) {
  const image = picture?.image;
  if (!image) return;
  const { pivot = MIDDLE, scale = 1 } = picture;
  const longest = Math.max(image.width, image.height);
  const [across, up] =
    height === undefined ? [(width * image.width) / longest, (width * image.height) / longest] : [width, height];
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(scale, -scale);
  context.imageSmoothingEnabled = !picture.pixel_art;
  const { a, b } = context.getTransform();
  const zoom = Math.hypot(a, b);
  const source = picture.pixel_art ? image : reduced(image, across * zoom, up * zoom);
  context.drawImage(source, -across * pivot[0], -up * pivot[1], across, up);
  context.restore();
}

const glows = new Map();

// A soft light. Drawn from a small canvas, because a gradient for each one would be too slow in a crowd.
export function glow(context, x, y, radius, colour, strength = 1) {
  if (!glows.has(colour)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const pen = canvas.getContext("2d");
    pen.fillStyle = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    [colour, `${colour}55`, `${colour}00`].forEach((stop, place) => pen.fillStyle.addColorStop(place / 2, stop));
    pen.fillRect(0, 0, 64, 64);
    glows.set(colour, canvas);
  }
  const opacity = context.globalAlpha;
  context.globalAlpha = opacity * strength;
  context.drawImage(glows.get(colour), x - radius, y - radius, 2 * radius, 2 * radius);
  context.globalAlpha = opacity;
}
