// Nobody scrolls a TV, so a spectator's board shrinks until it fits the screen.
const SMALLEST = 60; // percent

function fit() {
  const board = document.getElementById("board");
  for (let size = 100; size >= SMALLEST; size -= 5) {
    board.style.zoom = `${size}%`;
    if (!matchMedia("(min-width: 64rem)").matches || board.scrollHeight <= board.clientHeight) return;
  }
}

document.addEventListener("wartable:update", fit, { capture: true }); // before a board measures itself
addEventListener("resize", fit);
addEventListener("load", fit);
