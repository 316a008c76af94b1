// Paths and paints that the arena's drawing shares.
export const TURN = 2 * Math.PI;

export function circle(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, Math.max(0, radius), 0, TURN);
}

export function disc(context, x, y, radius, paint) {
  circle(context, x, y, radius);
  context.fillStyle = paint;
  context.fill();
}

export function stroke(context, paint, width) {
  context.strokeStyle = paint;
  context.lineWidth = width;
  context.stroke();
}

export function ring(context, x, y, radius, paint, width) {
  circle(context, x, y, radius);
  stroke(context, paint, width);
}

export function polar(x, y, angle, distance) {
  return [x + Math.cos(angle) * distance, y + Math.sin(angle) * distance];
}

// Adds a line from `near` to `far` along the angle to the current path.
export function ray(context, x, y, angle, near, far) {
  context.moveTo(...polar(x, y, angle, near));
  context.lineTo(...polar(x, y, angle, far));
}

// A star, or a regular polygon when the two radii are equal.
export function star(context, x, y, points, outer, inner, angle = 0) {
  context.beginPath();
  for (let corner = 0; corner < 2 * points; corner++) {
    context.lineTo(...polar(x, y, angle + (corner * Math.PI) / points, corner % 2 ? inner : outer));
  }
  context.closePath();
}

// Colours from the centre outwards, evenly spaced.
export function radial(context, x, y, near, far, ...colours) {
  const gradient = context.createRadialGradient(x, y, near, x, y, Math.max(far, near + 0.001));
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}
