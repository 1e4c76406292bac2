// Paints terrain, draws places and places units, by pointer or by keyboard.
import { request, say } from "/static/table.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let mark = null; // the square or point that Enter acts on
let gesture = null;
let corner = null; // the first corner of a place that is being drawn by keyboard

const byId = (id) => document.getElementById(id);
const squares = () => "squares" in byId("board").dataset;
const brush = () => document.querySelector("[name=brush]:checked[data-terrain]");
const drawing = () => Boolean(document.querySelector("#board[data-drawing], [name=brush][data-drawing]:checked"));
const unit = () => byId("board").dataset.unit ?? byId("placed")?.value;

function send(fields) {
  say("");
  const form = byId("edit");
  const address = form.dataset.autosave === "whole" ? form.getAttribute("action") : "board";
  return request(address, { method: "POST", body: new URLSearchParams([...new FormData(form), ...Object.entries(fields)]) });
}

async function drawPlace(from, to) {
  if (!squares() && String(from) === String(to)) return;
  if (await send({ place: "new", points: `${from} ${to}` })) document.querySelector("input[data-focus]")?.focus();
}

function onBoard([x, y]) {
  const view = byId("board").viewBox.baseVal;
  const within = (value, low, length) => Math.min(Math.max(value, low), low + length - Number(squares()));
  return [within(x, view.x, view.width), within(y, view.y, view.height)];
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("board").getScreenCTM().inverse());
  const step = Number(byId("board").dataset.step);
  return onBoard([x, y].map((value) => (squares() ? Math.floor(value) : Math.round(value / step) * step)));
}

function frame(rect, [x, y]) {
  const size = squares() ? 1 : byId("board").viewBox.baseVal.width / 22;
  const back = squares() ? 0 : size / 2;
  for (const [name, value] of Object.entries({ x: x - back, y: y - back, width: size, height: size })) rect.setAttribute(name, value);
}

function moveMark(point) {
  mark = point;
  frame(byId("mark"), point);
}

// The mark, stretched over two opposite corners.
function outline([from, to]) {
  const [x, y] = from.map((value, axis) => Math.min(value, to[axis]));
  const [width, height] = from.map((value, axis) => Math.abs(value - to[axis]) + Number(squares()));
  for (const [name, value] of Object.entries({ x, y, width, height })) byId("mark").setAttribute(name, value);
}

// On open ground a unit stands on one point, in the middle of its token.
function cornersOf(element) {
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(element.querySelector("rect").getAttribute(name)));
  if (!squares() && element.matches(".token")) return Array(2).fill([x + width / 2, y + height / 2].map(Math.round));
  return [[x, y], [x + width - Number(squares()), y + height - Number(squares())]].map((point) => point.map(Math.round));
}

// What is dragged moves as far as the pointer has, wherever it was taken hold of, and stays on the map.
function dragged({ corners, from }) {
  const view = byId("board").viewBox.baseVal;
  const shift = [view.width, view.height].map((length, axis) => {
    const moved = mark[axis] - from[axis];
    return squares() ? Math.max(-corners[0][axis], Math.min(moved, length - 1 - corners[1][axis])) : moved;
  });
  return corners.map((point) => point.map((value, axis) => value + shift[axis]));
}

function daub(point) {
  if (gesture.points.has(String(point))) return;
  gesture.points.add(String(point));
  const rect = document.createElementNS(byId("board").namespaceURI, "rect");
  rect.setAttribute("class", gesture.brush.dataset.terrain);
  frame(rect, point);
  byId("stroke").append(rect);
}

// A quick drag skips squares between one event and the next.
function daubTo([x, y]) {
  const [fromX, fromY] = mark;
  const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
  for (let step = 1; step <= steps; step++) daub([fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps].map(Math.round));
}

function showTool() {
  byId("board")?.classList.toggle("painting", Boolean(brush()));
  byId("board")?.classList.toggle("drawing", drawing());
  for (const token of document.querySelectorAll(".token")) token.classList.toggle("held", !brush() && !drawing() && token.dataset.unit === unit());
}

document.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#board > *") || event.button) return;
  const held = brush() ? null : event.target.closest(drawing() ? "[data-place]" : ".token");
  const { unit: token, place } = held?.dataset ?? {};
  moveMark(pointOf(event));
  gesture = { brush: brush(), token, place, corners: held && cornersOf(held), from: mark, points: new Set() };
  if (gesture.brush) daub(mark);
  if (token && byId("placed")) byId("placed").value = token;
  showTool();
});

document.addEventListener("pointermove", (event) => {
  if (!gesture) return;
  const point = pointOf(event);
  if (gesture.brush) daubTo(point);
  moveMark(point);
  if (gesture.place || (gesture.token && squares())) outline(dragged(gesture));
  else if (drawing()) outline([gesture.from, mark]);
  byId("board").classList.toggle("dragging", Boolean(gesture.token) || drawing());
});

document.addEventListener("pointerup", () => {
  if (!gesture) return;
  const { brush, token, place, corners, from, points } = gesture;
  const moved = corners && String(from) !== String(mark) && dragged(gesture);
  gesture = null;
  byId("board").classList.remove("dragging");
  if (brush) send({ terrain: brush.value, points: [...points].join(" ") });
  else if (moved) send(place ? { place, points: moved.join(" ") } : { unit: token, points: moved[0] });
  else if (corners) return;
  else if (drawing()) drawPlace(from, mark);
  else if (unit()) send({ unit: unit(), points: mark });
});

document.addEventListener("pointercancel", () => {
  gesture = null;
  byId("stroke")?.replaceChildren();
});

function firstMark() {
  const box = document.querySelector(".token.held rect")?.getBBox() ?? byId("board").viewBox.baseVal;
  return squares() ? [box.x, box.y].map(Math.floor) : [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
}

document.addEventListener("focusin", (event) => event.target.id === "board" && !gesture && moveMark(firstMark()));

document.addEventListener("focusout", (event) => event.target.id === "board" && (corner = null));

function setCorner() {
  if (corner) drawPlace(corner, mark);
  else byId("spoken").textContent = "One corner is set. Move to the opposite one, and press Enter.";
  corner = corner ? null : mark;
}

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "board" || !(event.key in ARROWS || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  if (event.key in ARROWS) {
    const step = Number(byId("board").dataset.step) * (event.shiftKey ? 5 : 1);
    moveMark(onBoard(mark.map((value, axis) => value + ARROWS[event.key][axis] * step)));
    if (corner) outline([corner, mark]);
    byId("mark").scrollIntoView({ block: "nearest", inline: "nearest" });
    byId("spoken").textContent = mark.join(", ");
  } else if (brush()) send({ terrain: brush().value, points: mark });
  else if (drawing()) setCorner();
  else if (unit()) send({ unit: unit(), points: mark });
});

// A smaller map loses whatever was on the squares that are cut away.
document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id !== "resize") return;
  const smaller = [form.elements.width, form.elements.height].some((field) => Number(field.value) < Number(field.defaultValue));
  form.dataset.confirm = smaller ? form.dataset.ifSmaller : "";
});

// A shape inside an SVG takes no touch-action of its own, so dragging a unit must stop the scrolling here.
document.addEventListener("touchmove", (event) => gesture?.token && event.preventDefault(), { passive: false });
document.addEventListener("change", (event) => {
  if (event.target.id === "placed") document.querySelector("[name=brush]")?.click();
  showTool();
});

// A field too large to be seen whole opens on the unit in hand.
let centred = null;
function centre() {
  const [frame, token] = [byId("board-frame"), document.querySelector(".token.held")];
  if (!token || frame === centred) return;
  centred = frame;
  const [outer, inner] = [frame, token].map((element) => element.getBoundingClientRect());
  frame.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
}

for (const step of [showTool, centre]) {
  document.addEventListener("wartable:update", step);
  step();
}
