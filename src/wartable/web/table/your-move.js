// Tells a player that they are due: in the title, and unless they switch it off, by a chime and a buzz.
import { ONLINE } from "/static/line.js";
import { refresh } from "/static/table.js";

const LOOK_WHILE_HIDDEN = ONLINE ? 20000 : 10000;
const NOTES = [660, 880]; // hertz
const title = document.title;
const isDue = () => document.getElementById("your-move") !== null;
const wanted = () => localStorage.chime !== "off";
let wasDue = isDue();
let sound; // a browser allows it only once the page has been touched

function chime() {
  NOTES.forEach((frequency, place) => {
    const start = sound.currentTime + place * 0.15;
    const note = new OscillatorNode(sound, { frequency });
    const volume = new GainNode(sound, { gain: 0.12 });
    volume.gain.setTargetAtTime(0, start, 0.12);
    note.connect(volume).connect(sound.destination);
    note.start(start);
    note.stop(start + 0.8);
  });
}

function signal() {
  if (!wanted() || !sound) return;
  navigator.vibrate?.(120); // an iPhone has none
  chime();
}

function update() {
  if (isDue() && !wasDue) signal();
  wasDue = isDue();
  document.title = wasDue ? `Your move · ${title}` : title;
  document.getElementById("chime").setAttribute("aria-checked", wanted());
}

document.addEventListener("click", ({ target }) => {
  sound ??= new AudioContext();
  sound.resume();
  if (!target.matches("#chime")) return;
  localStorage.chime = wanted() ? "off" : "on";
  update();
  signal();
});
document.addEventListener("wartable:update", update);
// A page that is out of sight stops following the battle, and that is when a player most needs telling.
setInterval(() => document.hidden && !document.getElementById("result") && refresh(), LOOK_WHILE_HIDDEN);
update();
