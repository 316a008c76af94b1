// The grid that a map's items stand on.
export const CELL = 0.5;
export const START_X = 3;
export const ITEM_COLOURS = {
  Obstacle: "#a9b4c8",
  GravityDevice: "#b98cff",
  SpeedBoost: "#45dfc0",
  DamageBoost: "#ff6a6a",
};
