// Colours on the canvas, all as #rrggbb so that an opacity can be appended.
import { colour } from "../dom.js";

export const SIDES = ["side-a", "side-b"].map(colour);
export const DAMAGE_TYPES = ["physical", "fire", "ice", "lightning", "poison", "arcane"].map(colour);
export const [ACCENT, ARCANE, WATER] = ["accent", "arcane", "water"].map(colour);
export const BACKGROUND = colour("well");
export const HEALING = colour("good");
export const SHIELD = colour("shield");
export const FONT = colour("sans");
// By the game's index: burn, freeze, poison, wet, oily, stun, combo, vuln.
const STATUSES = {
  1: colour("fire"),
  2: colour("ice"),
  3: colour("poison"),
  4: WATER,
  5: "#c2a36b",
  6: colour("lightning"),
  7: "#ffb3e0",
  8: "#ff6a8a",
};
const ADDED_STATUSES = ["#7fffd4", "#ffa8ff", "#ffd9a0", "#a8b4ff", "#d4ff7f"];

export function statusColour({ index }) {
  return STATUSES[index] ?? ADDED_STATUSES[index % ADDED_STATUSES.length];
}

export function traitColour({ effect, damage_type }) {
  const harm = damage_type ? DAMAGE_TYPES[damage_type] : ACCENT;
  return (
    { heal: HEALING, cleanse: HEALING, shield: SHIELD, mana: ARCANE, cast: ARCANE, damage: harm }[effect] ?? ACCENT
  );
}

// Water is an element but no damage type, and a gun's plain shot takes its side's colour.
export function actorColour({ source, damage_type = 5, side }) {
  if (source.is_water && (damage_type === 0 || damage_type === 5)) return WATER;
  return source.kind === "spell" ? DAMAGE_TYPES[damage_type] : SIDES[side];
}
