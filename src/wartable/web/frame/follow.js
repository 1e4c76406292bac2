// Follows the battle live.
import { keepAsking } from "./line.js";
import { refresh, revision, show } from "./table.js";

const AT_ONCE = { revision: -1 }; // no page has this revision, so the server does not wait

const seating = () => document.getElementById("live").dataset.seating; // the stage has none
const moment = (revision, seating) => (seating ? { revision, seating } : { revision });

function showLine(alive) {
  document.getElementById("offline").hidden = alive;
  document.body.classList.toggle("cut-off", !alive);
}

// Shows the page, or the same moment with what the viewer has picked, and gives that moment.
async function catchUp(page) {
  const latest = Number(page.match(/data-revision="(\d+)"/)[1]);
  const latestSeating = page.match(/data-seating="(\d+)"/)?.[1];
  if (latest > revision() || latestSeating !== seating()) await (location.search ? refresh() : show(page));
  if (latest > revision()) throw new Error("The screen is behind the battle.");
  return moment(latest, latestSeating);
}

document.addEventListener("wartable:update", () => {
  const words = ["#latest .sentence", "#prompt h2"].map((part) => document.querySelector(part)?.textContent ?? "").join(" ");
  const spoken = document.getElementById("spoken");
  if (spoken.textContent !== words) spoken.textContent = words;
});
keepAsking("next", moment(revision(), seating()), { hear: catchUp, afresh: AT_ONCE, showLine });
