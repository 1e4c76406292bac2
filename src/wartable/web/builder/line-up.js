// Two clicks mark opposite corners of a picture's squares, and the grid is drawn between them.
const form = document.getElementById("line-up");
const art = document.getElementById("art");
const step = document.getElementById("step");
let firstCorner = null;

const number = (name) => Number(form.elements[name].value);
const dot = ([x, y]) => `M${x} ${y}h0`;

function linesBetween(start, end, squares) {
  const count = Math.min(squares, Number(form.elements.across.max));
  return count >= 1 ? Array.from({ length: count + 1 }, (_, line) => start + ((end - start) * line) / count) : [];
}

function draw() {
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(number);
  const upright = linesBetween(left, right, number("across")).map((x) => `M${x} ${top}V${bottom}`);
  const level = linesBetween(top, bottom, number("down")).map((y) => `M${left} ${y}H${right}`);
  const corners = firstCorner ? [firstCorner] : [[left, top], [right, bottom]];
  document.getElementById("squares").setAttribute("d", firstCorner ? "" : [...upright, ...level].join(""));
  document.getElementById("corners").setAttribute("d", corners.map(dot).join(""));
}

art.addEventListener("click", (event) => {
  const box = art.getBoundingClientRect();
  const shares = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  const corner = shares.map((share) => (100 * share).toFixed(2));
  if (firstCorner) {
    [form.elements.left.value, form.elements.top.value] = firstCorner;
    [form.elements.right.value, form.elements.bottom.value] = corner;
    firstCorner = null;
    step.textContent = "If the lines do not match, change the count of squares, or click both corners again.";
  } else {
    firstCorner = corner;
    step.textContent = "Now click the bottom right corner.";
  }
  draw();
});

form.addEventListener("input", draw);
draw();
