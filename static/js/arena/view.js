// Where the arena lies on a canvas. World units are metres, with y pointing up.

// How far the rim reaches, as a share of the arena's radius.
export const MARGIN = 1.075;

export function pixelRatio(canvas) {
  return canvas.width / (canvas.getBoundingClientRect().width || canvas.width);
}

// A framing is the point in the middle of the canvas, and the `reach` from there to the nearer edge.
export function framedView(canvas, framing, ratio) {
  const { width, height } = canvas;
  const scale = Math.min(width, height) / (2 * framing.reach);
  const [left, top] = [width / 2 - framing.x * scale, height / 2 + framing.y * scale];
  return {
    scale,
    ratio,
    width,
    height,
    // The size of one CSS pixel in metres.
    pixel: ratio / scale,
    enter: (context) => context.setTransform(scale, 0, 0, -scale, left, top),
    toCanvas: (x, y) => [left + x * scale, top - y * scale],
    shows: (x, y, margin) =>
      Math.abs(x - framing.x) < width / 2 / scale + margin && Math.abs(y - framing.y) < height / 2 / scale + margin,
    toWorld({ clientX, clientY }) {
      const box = canvas.getBoundingClientRect();
      const x = ((clientX - box.left) * canvas.width) / box.width;
      const y = ((clientY - box.top) * canvas.height) / box.height;
      return [(x - left) / scale, (top - y) / scale];
    },
  };
}

export function arenaView(canvas, arenaRadius) {
  return framedView(canvas, { x: 0, y: 0, reach: arenaRadius * MARGIN }, pixelRatio(canvas));
}
