// A map as its editor draws it, with the cells that differ from the other side outlined.
import { mapCanvas } from "../editor/map-canvas.js";
import { fromPlacements } from "../editor/cells.js";

export default function map(canvas) {
  const { radius, cells, marked } = JSON.parse(canvas.dataset.floor);
  const picture = mapCanvas(canvas, draw);
  function draw() {
    picture.drawMap(fromPlacements(cells.map(([grid_x, grid_y, item]) => ({ grid_x, grid_y, item }))), radius, []);
    picture.drawBrush(marked);
  }
  draw();
  picture.dress(JSON.parse(canvas.dataset.art));
}
