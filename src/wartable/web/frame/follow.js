// Follows the battle live by long polling, and catches up after a sleep or a lost connection.
import { refresh, revision, show } from "./table.js";

const SILENCE = 8000; // the server answers within four seconds, even if nothing happens
const SLOW_PAGE = 30000;
const RETRY = 1000;
const GIVE_WAY = 100; // after a new page, so that the other screens get theirs before this one asks again
const AT_ONCE = { revision: -1 }; // no page has this revision, so the server does not wait
const SEAT_GONE = [401, 404, 410];
let asking; // aborts the one request that is waiting

const seating = () => document.getElementById("live").dataset.seating; // the stage has none
const moment = (revision, seating) => (seating ? { revision, seating } : { revision });

function showLine(alive) {
  document.getElementById("offline").hidden = alive;
  document.body.classList.toggle("cut-off", !alive);
}

async function ask(known, request) {
  let timer = setTimeout(() => request.abort(), SILENCE);
  try {
    const reply = await fetch(`next?${new URLSearchParams(known)}`, { signal: request.signal });
    if (SEAT_GONE.includes(reply.status)) location.reload(); // and the page says what happened
    if (!reply.ok) throw new Error(reply.statusText);
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), SLOW_PAGE);
    return await reply.text();
  } finally {
    clearTimeout(timer);
  }
}

// Shows the page, or the same moment with what the viewer has picked, and gives that moment.
async function catchUp(page) {
  const latest = Number(page.match(/data-revision="(\d+)"/)[1]);
  const latestSeating = page.match(/data-seating="(\d+)"/)?.[1];
  if (latest > revision() || latestSeating !== seating()) await (location.search ? refresh() : show(page));
  if (latest > revision()) throw new Error("The screen is behind the battle.");
  return moment(latest, latestSeating);
}

function stop() {
  asking?.abort();
  asking = null;
}

async function follow(known) {
  stop();
  if (document.hidden) return; // a browser keeps only six connections to one server
  const request = (asking = new AbortController());
  try {
    const page = await ask(known, request);
    const latest = page ? await catchUp(page) : known;
    if (request !== asking) return;
    showLine(true);
    setTimeout(() => request === asking && follow(latest), page ? GIVE_WAY : 0);
  } catch {
    if (request !== asking) return;
    showLine(false);
    setTimeout(() => request === asking && follow(AT_ONCE), RETRY);
  }
}

document.addEventListener("wartable:update", () => {
  const words = ["#latest .sentence", "#prompt h2"].map((part) => document.querySelector(part)?.textContent ?? "").join(" ");
  const spoken = document.getElementById("spoken");
  if (spoken.textContent !== words) spoken.textContent = words;
});
document.addEventListener("visibilitychange", () => follow(AT_ONCE));
for (const change of ["online", "offline"]) addEventListener(change, () => follow(AT_ONCE));
addEventListener("pageshow", (event) => event.persisted && follow(AT_ONCE));
addEventListener("pagehide", stop);
follow(moment(revision(), seating()));
