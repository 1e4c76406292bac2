// Draws on the ground between the armies: arrows from the picked unit to its targets, and a chain for each engagement.

function trace(lines, from, to, kind, arrow) {
  const origin = lines.getBoundingClientRect();
  const [start, end] = [from, to].map((element) => element.getBoundingClientRect());
  const down = end.top > start.top ? 1 : -1;
  const [x1, x2] = [start, end].map((box) => box.left + box.width / 2 - origin.left);
  const y1 = (down > 0 ? start.bottom : start.top) - origin.top;
  const y2 = (down > 0 ? end.top : end.bottom) - origin.top - 3 * down;
  const neck = y2 - 10 * down;
  const head = arrow ? `m-5 ${-6 * down}l5 ${6 * down}l5 ${-6 * down}` : "";
  const path = document.createElementNS(lines.namespaceURI, "path");
  path.setAttribute("d", `M${x1} ${y1}C${x1} ${neck} ${x2} ${y1} ${x2} ${neck}V${y2}${head}`);
  path.setAttribute("class", kind);
  lines.append(path);
}

function draw() {
  const lines = document.getElementById("lines");
  lines.replaceChildren();
  const { width, height } = lines.getBoundingClientRect();
  lines.setAttribute("viewBox", `0 0 ${width} ${height}`); // a spectator's board may be zoomed
  // Lines that ran behind a second rank of cards would mislead.
  const inOneRank = (cards) => cards.firstElementChild?.offsetTop === cards.lastElementChild?.offsetTop;
  if (![...document.querySelectorAll(".cards")].every(inOneRank)) return;
  const picked = document.querySelector(".unit.picked");
  if (picked) {
    const side = picked.closest(".side-0") ? "side-0" : "side-1";
    for (const order of document.querySelectorAll(".under-aim .target .offers")) {
      trace(lines, picked.querySelector(".front"), order, `aiming ${side}`, true);
    }
  }
  if (document.querySelector(".under-aim")) return;
  for (const unit of document.querySelectorAll(".near .unit")) {
    for (const key of unit.dataset.engaged.split(" ").filter(Boolean)) {
      trace(lines, unit.querySelector(".front"), document.querySelector(`#unit-${key} .front`), "melee");
    }
  }
}

// On a phone the target was far down the page, and what came of the order is told at the top.
let aiming = false;
function backToTop() {
  const wasAiming = aiming;
  aiming = Boolean(document.querySelector(".under-aim"));
  if (wasAiming && !aiming && document.getElementById("latest")?.offsetParent) scrollTo(0, 0);
}

document.addEventListener("wartable:update", draw);
document.addEventListener("wartable:update", backToTop);
new ResizeObserver(draw).observe(document.getElementById("board"));
