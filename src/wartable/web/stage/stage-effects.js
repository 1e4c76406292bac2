// What moves on the stage's field. With reduced motion, things appear and go without moving.
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const SHIELD = 62; // from a piece's middle to just beyond its rim

export const spot = (piece) => piece.dataset.at.split(" ").map(Number);
const shifted = (x, y) => `translate(${x}px, ${y}px)`;

function move(piece, transforms, duration) {
  if (!calm.matches) piece.querySelector(".actor").animate({ transform: transforms }, { duration, easing: "ease-in-out" });
}

function draw(layer, tag, attributes) {
  const element = document.createElementNS(layer.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return layer.appendChild(element);
}

function fadeAway(element, duration) {
  element.animate({ opacity: [1, 1, 1, 0] }, { duration, fill: "forwards" }).onfinish = () => element.remove();
}

// The piece is already where it ends up.
export function slide(piece, [fromX, fromY], duration) {
  const [x, y] = spot(piece);
  if (x !== fromX || y !== fromY) move(piece, [shifted(fromX - x, fromY - y), "none"], duration);
}

export function strike(attacker, target, duration) {
  const [[x, y], [toX, toY]] = [spot(attacker), spot(target)];
  const distance = Math.hypot(toX - x, toY - y) || 1;
  const [east, south] = [(toX - x) / distance, (toY - y) / distance];
  const lunge = Math.min(distance / 3, 70);
  move(attacker, ["none", shifted(-east * 12, -south * 12), shifted(east * lunge, south * lunge), "none"], duration / 2.5);

  // An arrow arches from rim to rim.
  const start = SHIELD * attacker.dataset.zoom;
  const end = distance - (SHIELD + 12) * target.dataset.zoom;
  const point = (along, aside = 0) => `${x + east * along + south * aside} ${y + south * along - east * aside}`;
  const across = `M${point(start)}Q${point(distance / 2, distance / 7)} ${point(end)}`;
  const overhead = `M${point(0, 45)}Q${point(distance / 2, 100)} ${point(distance, 52)}`; // of neighbours
  const line = end - start > 30 ? across : overhead;
  fadeAway(draw(attacker.parentNode, "path", { class: "strike", d: line }), duration);
}

export function showToll(piece, words, kind, duration) {
  const [x, y] = spot(piece);
  const toll = draw(piece.parentNode, "text", { class: `toll ${kind}`, x, y: Math.max(y - 20, 70) });
  toll.textContent = words;
  if (!calm.matches) toll.animate({ transform: [shifted(0, -40), shifted(0, 30)] }, { duration, easing: "ease-out" });
  fadeAway(toll, duration);
  if (kind !== "gain") move(piece, ["none", shifted(-9, 2), shifted(8, -2), shifted(-5, 0), "none"], 350);
}

// The piece has left the scene, and lingers for a moment.
export function seeOff(piece, layer, duration) {
  piece.removeAttribute("id");
  piece.classList.replace("piece", "down");
  fadeAway(layer.appendChild(piece), duration);
}

export function bringOn(piece, duration) {
  move(piece, ["scale(2.2)", "none"], duration);
}
