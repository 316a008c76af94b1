// A replay's sprites, decoded once and kept while the page lives.
const KEPT = 300;
const images = new Map();

function load(url) {
  if (!images.has(url)) {
    if (images.size >= KEPT) images.delete(images.keys().next().value);
    const image = Object.assign(new Image(), { src: url });
    images.set(
      url,
      image.decode().then(
        () => image,
        () => {
          images.delete(url);
          return null;
        },
      ),
    );
  }
  return images.get(url);
}

export function loadPictures(pictures) {
  return Promise.all(pictures.map(async (picture) => ({ ...picture, image: await load(picture.url) })));
}

// Draws a picture centred on a point of the world and turned by the angle. Without a height it keeps its shape.
export function stamp(context, picture, x, y, angle, width, height) {
  const image = picture?.image;
  if (!image) return;
  const longest = Math.max(image.width, image.height);
  const [across, up] =
    height === undefined ? [(width * image.width) / longest, (width * image.height) / longest] : [width, height];
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(1, -1);
  context.imageSmoothingEnabled = !picture.pixel_art;
  context.drawImage(image, -across / 2, -up / 2, across, up);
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
