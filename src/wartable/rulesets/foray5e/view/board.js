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
  lines.setAttribute("viewBox", `0 0 ${width} ${height}`); // the board may be zoomed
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

// Cards grow with their leaders and conditions. A board that is a little too tall shrinks, rather than scrolls.
const SMALLEST = 76;
function fit() {
  const [box, board] = [document.getElementById("board"), document.querySelector(".foray5e")];
  const facing = getComputedStyle(board).getPropertyValue("--facing");
  board.style.zoom = "";
  for (let size = 97; facing && size >= SMALLEST && box.scrollHeight > box.clientHeight; size -= 3) {
    board.style.zoom = `${size}%`;
  }
  draw();
}

document.addEventListener("wartable:update", fit);
new ResizeObserver(fit).observe(document.getElementById("board"));
