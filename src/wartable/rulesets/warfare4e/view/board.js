// Pointing at the map. Every order, path and chance comes from the server: this only shows and posts them.
import { give, pick } from "/static/table.js";

const LEAST_SQUARE = 46; // pixels, so that a name can be read and a finger can hit it
const LEAST_TO_AIM = 28; // where the targets would not be in sight otherwise
const MOST_FRAMED = 88;
const FEWEST_ACROSS = 7; // squares
const MOST_SQUARE = 140;
const WORTH_CLOSING_IN = 1.15; // times as large
const MARGIN = 0.7; // squares, for the rulers
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const part = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const size = () => part("map").dataset.size.split(" ").map(Number);
const same = (one, other) => String(one) === String(other);
const squaresOf = (token) => token.dataset.squares.split(" ").filter(Boolean).map((square) => square.split(",").map(Number));
const placeOf = (token) => squaresOf(token)[0] ?? [Math.floor(token.transform.baseVal[0].matrix.e), Math.round(token.transform.baseVal[0].matrix.f)];

let zoom = null; // pixels to a square, once the viewer has zoomed
let framed = null; // and until then
let cursor = null;
let meant = null; // the very token pointed at, since a passenger or a garrison shares its square
let press = null;
let pinch = null;
let dragged = false;
let served = null;
let followed = null;

// What is on a square

function tokensAt(square) {
  const there = all("#tokens .token").filter((token) => squaresOf(token).some((own) => same(own, square))).reverse();
  return meant && (there.includes(meant) || same(placeOf(meant), square)) ? [meant, ...there] : there;
}

function offerAt(square) {
  const targets = all("#offers > g");
  const spot = document.querySelector(`.spot[x="${square[0]}"][y="${square[1]}"]`);
  return spot ?? tokensAt(square).map((token) => targets.find((offer) => offer.dataset.target === token.dataset.name)).find(Boolean);
}

const tokenUnder = (event) => event.target.closest(".token");

const groundUnder = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(part("map").getScreenCTM().inverse());

function squareUnder(pointer) {
  const { x, y } = groundUnder(pointer);
  const [width, height] = size();
  return x >= 0 && y >= 0 && x < width && y < height ? [Math.floor(x), Math.floor(y)] : null;
}

// Showing

function tell(title, text, risk) {
  const words = (tag, content, className = "") => Object.assign(document.createElement(tag), { textContent: content ?? "", className });
  part("says").replaceChildren(words("b", title), " ", words("span", risk, "risk"), " ", words("span", text));
}

function preview(offer) {
  const { title, odds, risk, path = "", area = "", provokes = "[]" } = offer?.dataset ?? {};
  part("path").setAttribute("points", path);
  part("area").setAttribute("d", area);
  for (const token of all("#tokens .token")) token.classList.toggle("threat", JSON.parse(provokes).includes(token.dataset.name));
  if (offer) tell(`${title}.`, odds && `${odds[0].toUpperCase()}${odds.slice(1)}.`, risk && `${risk}.`);
  else part("says").replaceChildren(...served.cloneNode(true).childNodes);
}

const takesWaypoint = (square) => Boolean(square && offerAt(square)?.matches(".spot[data-path]"));

function point(square, byTouch = false) {
  cursor = square;
  const offer = square && offerAt(square);
  const [token] = square ? tokensAt(square) : [];
  preview(offer);
  const { placing } = part("map").dataset;
  if (placing && square) tell(`Move ${placing} to ${square.join(", ")}.`);
  else if (token && !offer) tell(`${token.dataset.name}.`, `${token.dataset.about}.`);
  part("cursor").setAttribute("visibility", square ? "visible" : "hidden");
  if (square) ["x", "y"].forEach((axis, place) => part("cursor").setAttribute(axis, square[place]));
  part("frame").classList.toggle("offering", Boolean(offer || token));
  part("confirm").hidden = !(byTouch && offer);
  part("waypoint").hidden = !(byTouch && takesWaypoint(square));
}

// Ordering

const place = (unit, square) => give({ do: "set", unit, values: { square: square.join(", ") } });

function take(square) {
  const offer = offerAt(square);
  const [token] = tokensAt(square);
  if (part("map").dataset.placing) place(part("map").dataset.placing, square);
  else if (offer) give(JSON.parse(offer.dataset.order));
  else if (token) pick({ unit: token.dataset.name });
}

function addWaypoint(square) {
  if (!takesWaypoint(square)) return;
  const picked = new URLSearchParams(location.search);
  picked.set("via", `${picked.get("via") ?? ""} ${square}`.trim());
  pick(picked);
}

// Pan and zoom

function fitted() {
  const [width, height] = size();
  const frame = part("frame");
  return Math.min(frame.offsetWidth / (width + MARGIN), (frame.offsetHeight - 1) / (height + MARGIN));
}

const squarePixels = () => Math.min(MOST_SQUARE, zoom ?? framed);
const resize = () => part("map").setAttribute("width", Math.floor(squarePixels() * (size()[0] + MARGIN)));

// A point of the ground stays under the pointer. It zooms out until the whole map shows.
function zoomTo(pixels, ground, { clientX, clientY }) {
  zoom = Math.max(pixels, Math.min(LEAST_SQUARE, fitted()));
  resize();
  const { x, y } = ground.matrixTransform(part("map").getScreenCTM());
  part("frame").scrollBy(x - clientX, y - clientY);
}

function middleOfFrame() {
  const { x, y, width, height } = part("frame").getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

const zoomBy = (factor, pointer = middleOfFrame()) => zoomTo(squarePixels() * factor, groundUnder(pointer), pointer);

// Scrolls only the frame, never the page.
function bringIntoView(element, frame) {
  const [inner, outer] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  const offset = (low, high, room) => (inner[low] - room < outer[low] || inner[high] + room > outer[high] ? (inner[low] + inner[high] - outer[low] - outer[high]) / 2 : 0);
  frame.scrollBy(offset("left", "right", inner.width), offset("top", "bottom", inner.height));
}

// Framing the fighting

const numbers = (element, ...names) => names.map((name) => Number(element.getAttribute(name)));

// The edges of a box round some squares, with a square to spare, or else the map's own edge and its rulers.
function boxRound(squares) {
  const edges = (axis) => {
    const along = squares.map((square) => square[axis]);
    return [Math.max(-0.5, Math.min(...along) - 1), Math.min(size()[axis] + 0.2, Math.max(...along) + 2)];
  };
  const [[left, right], [top, bottom]] = [edges(0), edges(1)];
  return { left, right, top, bottom };
}

const pixelsToShow = ({ left, right, top, bottom }) => Math.min(part("frame").clientWidth / (right - left), part("frame").clientHeight / (bottom - top));
const onScreen = (x, y) => new DOMPoint(x, y).matrixTransform(part("map").getScreenCTM());

function isInSight({ left, right, top, bottom }) {
  const [first, last, outer] = [onScreen(left + 1, top + 1), onScreen(right - 1, bottom - 1), part("frame").getBoundingClientRect()];
  return first.x >= outer.left && first.y >= outer.top && last.x <= outer.right && last.y <= outer.bottom;
}

// The first that can be shown with squares that are large enough: every unit, all that the acting one can do, or its targets.
function theFighting() {
  const acting = document.querySelector(".token.acting");
  const everyone = all("#tokens .token").flatMap(squaresOf);
  if (!acting || part("map").dataset.placing) {
    const whole = boxRound([[0, 0], size()]);
    return pixelsToShow(whole) >= LEAST_SQUARE || !everyone.length ? whole : boxRound(everyone);
  }
  const spots = (selector) => all(selector).map((spot) => numbers(spot, "x", "y"));
  const [moves, choices] = [spots(".spot:not(.double-time)"), spots(".spot.choice")];
  const aimedAt = [...all(".token.targeted").map(placeOf), ...choices];
  const targets = [placeOf(acting), ...aimedAt];
  const boxes = [[...everyone, ...moves], everyone, [...targets, ...moves]].map(boxRound);
  const fallbacks = [targets, aimedAt].filter((squares) => squares.length).map(boxRound);
  return boxes.find((box) => pixelsToShow(box) >= LEAST_SQUARE) ?? fallbacks.find((box) => pixelsToShow(box) >= LEAST_TO_AIM) ?? boxRound([placeOf(acting)]);
}

// The map keeps still while the fighting is in sight. It closes in only at a pause, such as the start of a round.
function frameTheFighting(mayCloseIn) {
  const acting = document.querySelector(".token.acting");
  if (zoom) return acting && bringIntoView(acting, part("frame"));
  const box = theFighting();
  const largest = Math.min(MOST_FRAMED, part("frame").clientWidth / FEWEST_ACROSS);
  const wanted = Math.max(fitted(), acting ? LEAST_TO_AIM : LEAST_SQUARE, Math.min(largest, pixelsToShow(box)));
  if (framed && framed >= fitted() && isInSight(box) && !(mayCloseIn && wanted > WORTH_CLOSING_IN * framed)) return;
  framed = mayCloseIn || !framed ? wanted : Math.max(fitted(), Math.min(wanted, framed));
  resize();
  const [middle, { clientX, clientY }] = [onScreen((box.left + box.right) / 2, (box.top + box.bottom) / 2), middleOfFrame()];
  part("frame").scrollBy(middle.x - clientX, middle.y - clientY);
}

function refit() {
  zoom = framed = null;
  frameTheFighting(true);
}

function update() {
  served = part("says").cloneNode(true);
  cursor = meant = null;
  part("frame").classList.remove("offering");
  const [acting, turn] = [".token.acting", "#initiative [aria-current]"].map((selector) => document.querySelector(selector));
  const now = [acting?.id, acting?.getAttribute("transform"), location.search].join();
  if (now !== followed) frameTheFighting(Boolean(turn && !turn.previousElementSibling && !followed?.startsWith(`${acting.id},`)));
  if (turn && now !== followed) bringIntoView(turn, part("initiative"));
  followed = now;
}

// The pointer

document.addEventListener("pointerdown", (event) => {
  dragged = false;
  press = null;
  if (!event.target.closest("#map") || event.button || !event.isPrimary) return;
  meant = tokenUnder(event);
  press = { x: event.clientX, y: event.clientY, touch: event.pointerType === "touch", token: event.target.closest(".token.acting, .token[data-movable]") };
});

document.addEventListener("pointermove", (event) => {
  if (press && event.buttons) {
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!(dragged ||= Math.hypot(across, down) > 8)) return;
    if (press.token) point(squareUnder(event), press.touch);
    else if (!press.touch) {
      part("frame").scrollBy(-across, -down);
      Object.assign(press, { x: event.clientX, y: event.clientY });
    }
    part("frame").classList.add("dragging");
  } else if (event.pointerType !== "touch" && event.target.closest("#map")) {
    const square = squareUnder(event);
    const before = meant;
    meant = tokenUnder(event);
    if (!same(square, cursor) || meant !== before) point(square);
  }
});

document.addEventListener("pointerup", (event) => {
  part("frame").classList.remove("dragging");
  const square = press?.token && dragged && squareUnder(event);
  if (!square || same(square, placeOf(press.token))) return;
  if ("movable" in press.token.dataset) place(press.token.dataset.name, square);
  else if (offerAt(square)) take(square);
});

document.addEventListener("pointercancel", () => part("frame").classList.remove("dragging"));

function twoFingers({ touches: [one, other] }) {
  if (!other || ![one, other].every((finger) => finger.target.closest("#frame"))) return null;
  const apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  return { apart, clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
}

document.addEventListener("touchstart", (event) => {
  const fingers = twoFingers(event);
  pinch = fingers && { scale: squarePixels() / fingers.apart, ground: groundUnder(fingers) };
});

// Fingers that pinch, or move a token, must not also scroll.
document.addEventListener("touchmove", (event) => {
  const fingers = pinch && twoFingers(event);
  if (fingers) zoomTo(pinch.scale * fingers.apart, pinch.ground, fingers);
  if ((fingers || press?.token) && event.cancelable) event.preventDefault();
}, { passive: false });

function showFor(event) {
  const [button, action, turn] = ["[data-offer]", "[data-says]", "[data-token]"].map((selector) => event.target.closest?.(selector));
  if (button) preview(part("offers").children[button.dataset.offer]);
  else if (action) tell("", action.dataset.says);
  else if (turn) point(placeOf((meant = part(turn.dataset.token))));
}

document.addEventListener("pointerover", showFor);
document.addEventListener("focusin", showFor);
document.addEventListener("pointerout", (event) => {
  const left = event.target.closest("#map, [data-offer], [data-says], [data-token]");
  if (left && event.pointerType !== "touch" && !left.contains(event.relatedTarget)) point(null);
});

document.addEventListener("click", (event) => {
  const zoomer = event.target.closest("[data-zoom]");
  if (zoomer) zoomBy(Number(zoomer.dataset.zoom));
  if (event.target.id === "refit") refit();
  if (event.target.id === "confirm" && cursor) take(cursor);
  if (event.target.id === "waypoint") addWaypoint(cursor);
  const square = event.target.closest("#map") && !dragged && squareUnder(event);
  if (!square) return;
  if (event.shiftKey) addWaypoint(square);
  else if (!press?.touch) event.detail > 1 || take(square);
  else if (same(square, cursor)) take(square);
  else if (part("map").dataset.placing) take(square);
  else point(square, true);
});

document.addEventListener("wheel", (event) => {
  if (!event.ctrlKey || !event.target.closest("#frame")) return;
  event.preventDefault();
  zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1, event);
}, { passive: false });

// The keys

function pointByKey(square) {
  point(square);
  bringIntoView(part("cursor"), part("frame"));
}

function step([across, down]) {
  meant = null;
  const acting = document.querySelector(".token.acting");
  const waypoint = part("waypoints").lastElementChild;
  const start = waypoint ? [waypoint.cx, waypoint.cy].map((axis) => Math.floor(axis.baseVal.value)) : acting ? placeOf(acting) : [0, 0];
  const [[x, y], [width, height]] = [cursor ?? start, size()];
  pointByKey([Math.min(width - 1, Math.max(0, x + across)), Math.min(height - 1, Math.max(0, y + down))]);
}

function nextTarget() {
  const targets = all(".token.targeted");
  meant = targets[(targets.indexOf(meant) + 1) % targets.length];
  if (meant) pointByKey(placeOf(meant));
}

const KEYS = {
  Enter: () => cursor && take(cursor),
  " ": () => cursor && take(cursor),
  n: nextTarget,
  w: () => addWaypoint(cursor),
  e: () => document.querySelector("#end-turn button")?.click(),
  "+": () => zoomBy(1.25),
  "=": () => zoomBy(1.25),
  "-": () => zoomBy(0.8),
  f: refit,
};

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "frame" || event.ctrlKey || event.metaKey || event.altKey) return;
  const act = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (ARROWS[event.key]) step(ARROWS[event.key]);
  else if (act) event.repeat || act();
  else if (/^[1-9]$/.test(event.key)) part("actions")?.children[event.key - 1]?.click();
  else return;
  event.preventDefault();
});

document.addEventListener("wartable:update", update);
update();
new ResizeObserver(() => frameTheFighting(false)).observe(part("frame"));
