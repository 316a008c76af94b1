// Where the arena lies on a canvas. World units are metres, with y pointing up.
const MARGIN = 1.075;

export function arenaView(canvas, arenaRadius) {
  const scale = Math.min(canvas.width, canvas.height) / (2 * arenaRadius * MARGIN);
  const [left, top] = [canvas.width / 2, canvas.height / 2];
  const ratio = canvas.width / (canvas.getBoundingClientRect().width || canvas.width);
  return {
    scale,
    ratio,
    width: canvas.width,
    height: canvas.height,
    // The size of one CSS pixel in metres.
    pixel: ratio / scale,
    enter: (context) => context.setTransform(scale, 0, 0, -scale, left, top),
    toCanvas: (x, y) => [left + x * scale, top - y * scale],
    shows: (x, y, margin) =>
      Math.abs(left + x * scale - canvas.width / 2) < canvas.width / 2 + margin * scale &&
      Math.abs(top - y * scale - canvas.height / 2) < canvas.height / 2 + margin * scale,
    toWorld({ clientX, clientY }) {
      const box = canvas.getBoundingClientRect();
      const x = ((clientX - box.left) * canvas.width) / box.width;
      const y = ((clientY - box.top) * canvas.height) / box.height;
      return [(x - left) / scale, (top - y) / scale];
    },
  };
}
