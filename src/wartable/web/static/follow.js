// Follows the battle live, and catches up after a sleep or a lost connection.
import { refresh, revision, show } from "./table.js";

const SILENCE = 12000; // the server beats every five seconds
const offline = document.getElementById("offline");
let source, timer;

function connectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

function heard() {
  offline.hidden = true;
  connectIn(SILENCE);
}

async function lost() {
  source.close();
  offline.hidden = false;
  connectIn(1000);
  const reply = await fetch("./").catch(() => null);
  if ([401, 404].includes(reply?.status)) location.reload();
}

function connect() {
  source?.close();
  clearTimeout(timer);
  if (document.hidden) return; // a browser keeps only six connections to one server
  source = new EventSource(`events?revision=${revision()}`);
  source.addEventListener("beat", heard);
  source.addEventListener("gone", () => location.reload());
  source.addEventListener("error", lost);
  source.addEventListener("page", ({ data }) => {
    heard();
    if (Number(data.match(/data-revision="(\d+)"/)[1]) <= revision()) return;
    if (location.search) refresh();
    else show(data);
  });
  connectIn(SILENCE);
}

document.addEventListener("wartable:update", () => {
  const words = ["#latest .sentence", "#prompt h2"].map((part) => document.querySelector(part)?.textContent ?? "").join(" ");
  const spoken = document.getElementById("spoken");
  if (spoken.textContent !== words) spoken.textContent = words;
});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", () => source?.close());
connect();
