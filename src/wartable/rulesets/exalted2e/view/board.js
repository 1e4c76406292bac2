// A click on open ground picks that point as somewhere to make for, or for the GM to put a unit.
import { pick } from "/static/table.js";

document.addEventListener("click", (event) => {
  const field = event.target.closest("svg.field[data-scale]");
  if (!field || event.target.closest("a")) return;
  const { left, top, scale } = field.dataset;
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(field.getScreenCTM().inverse());
  const picked = new URLSearchParams(location.search);
  picked.delete("toward");
  picked.set("x", Math.round(Number(left) + at.x / scale));
  picked.set("y", Math.round(Number(top) + at.y / scale));
  pick(picked);
});
