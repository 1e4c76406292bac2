// Plays the battle on the stage, a step at a time and at a pace that people can follow. The table never waits for it.
import { isOurs } from "/static/line.js";
import { patch } from "/static/patch.js";
import { bringOn, seeOff, showToll, slide, spot, strike } from "./stage-effects.js";

const MOVE = 700; // these are milliseconds, at an easy pace
const THROW = 1700;
const LOSSES = 1500;
const CAPTION = 900;
const BANNER = 2600;
const ROUND = 1300;
const A_LETTER = 45; // more for an event's words
const RETRY = 1000;
const EASY_BACKLOG = 10; // steps: with twice as many to play, it goes twice as fast
const MOST_HASTE = 4;
const MOST_BACKLOG = 80; // any further behind, and it skips to the last few

const stage = document.getElementById("stage");
const spotlight = document.getElementById("spotlight");
const position = () => {
  const { step, rerolls } = document.getElementById("live").dataset;
  return { step: Number(step), rerolls };
};

let battle = position();
let shown = battle.step;
let mustJump = false; // after an undo: what is playing is cut short
let mustRedraw = false; // after a switch, such as showing a side's numbers
let running = false;
let wake = () => {};

const haste = () => Math.min(Math.max((battle.step - shown) / EASY_BACKLOG, 1), MOST_HASTE);
const paced = (time) => time / haste();
const pieces = (root) => [...root.querySelectorAll(".piece")];
// One who is in the close-up as well as on the field comes last.
const pieceOf = (name, root = stage) => pieces(root).filter((piece) => piece.dataset.name === name).pop();
const ledBy = (name) => pieces(stage).find((piece) => JSON.parse(piece.dataset.leaders).includes(name));

function pause(time) {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, mustJump ? 0 : paced(time));
  });
}

async function fetchStep(step) {
  const reply = await fetch(`steps/${step}`);
  if (!reply.ok || !isOurs(reply)) throw new Error(reply.statusText);
  return new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("stage");
}

async function playMove(name, fresh) {
  const [piece, moved] = [pieceOf(name), pieceOf(name, fresh)];
  if (!piece || !moved || piece.dataset.at === moved.dataset.at) return;
  const from = spot(piece);
  piece.dataset.at = moved.dataset.at;
  piece.setAttribute("transform", moved.getAttribute("transform"));
  slide(piece, from, paced(MOVE));
  await pause(MOVE);
}

async function playThrow(cue) {
  const attacker = pieceOf(cue.dataset.who) ?? pieceOf(cue.dataset.unit) ?? ledBy(cue.dataset.who);
  const target = pieceOf(cue.dataset.target) ?? ledBy(cue.dataset.target);
  if (attacker && target && attacker !== target && attacker.parentNode === target.parentNode) strike(attacker, target, paced(THROW));
  spotlight.replaceChildren(cue);
  await pause(THROW);
}

// Says whether the piece is the better or the worse for the step.
function showChange(piece, before) {
  const { left, share, status } = piece.dataset;
  const change = left && before.left ? left - before.left : share - before.share;
  if (!change) return false;
  if (left && before.left) showToll(piece, `${change > 0 ? "+" : "−"}${Math.abs(change)}`, change > 0 ? "gain" : "", paced(LOSSES));
  else showToll(piece, status, change > 0 ? "gain" : "in-words", paced(LOSSES));
  return true;
}

async function changeScene(fresh) {
  const before = new Map(pieces(stage).map((piece) => [piece, { ...piece.dataset, from: spot(piece), layer: piece.parentNode }]));
  const words = stage.querySelector("#caption").textContent;
  patch(stage, fresh);
  let eventful = false;
  for (const piece of pieces(stage)) {
    const was = before.get(piece);
    if (was) slide(piece, was.from, paced(MOVE));
    else bringOn(piece, paced(MOVE));
    if (was && showChange(piece, was)) eventful = true;
  }
  for (const [piece, { layer }] of before) {
    if (piece.isConnected || !layer.isConnected) continue;
    seeOff(piece, layer, paced(LOSSES));
    eventful = true;
  }
  if (eventful) await pause(LOSSES);
  else if (words !== stage.querySelector("#caption").textContent) await pause(CAPTION);
}

function timeToRead(banner) {
  if (banner.matches(".round")) return ROUND;
  return BANNER + (banner.matches(".words") ? A_LETTER * banner.textContent.trim().length : 0);
}

async function raise(banners) {
  for (const banner of banners) {
    spotlight.replaceChildren(banner);
    await pause(timeToRead(banner));
  }
  spotlight.replaceChildren();
}

async function play(fresh) {
  const cues = [...fresh.querySelector("#cues").children];
  // A move that no throw follows is made with all the others, when the scene changes.
  const throws = cues.map((cue) => cue.matches(".throw"));
  for (const cue of cues.slice(0, throws.lastIndexOf(true) + 1)) {
    await (cue.matches(".move") ? playMove(cue.dataset.who, fresh) : playThrow(cue));
  }
  spotlight.replaceChildren();
  if (mustJump) return;
  const banners = cues.filter((cue) => cue.matches(".banner")).map((banner) => banner.cloneNode(true));
  // An event's words come before whatever it brings onto the field.
  const heralds = banners.map((banner) => banner.matches(".words")).lastIndexOf(true) + 1;
  await raise(banners.slice(0, heralds));
  if (mustJump) return;
  await changeScene(fresh);
  await raise(banners.slice(heralds));
}

async function jumpTo(step) {
  patch(stage, await fetchStep(step));
  shown = step;
}

async function advance() {
  if (mustJump || (mustRedraw && shown === battle.step)) {
    mustJump = mustRedraw = false;
    await jumpTo(battle.step);
  } else if (battle.step - shown > MOST_BACKLOG) {
    await jumpTo(battle.step - EASY_BACKLOG);
  } else {
    const step = shown + 1;
    await play(await fetchStep(step));
    shown = step;
  }
}

async function run() {
  running = true;
  document.body.classList.add("performing");
  while (mustJump || mustRedraw || shown < battle.step) {
    try {
      await advance();
    } catch (error) {
      console.warn(error); // the step may have been undone, or the line lost
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      mustJump = true;
    }
  }
  document.body.classList.remove("performing");
  running = false;
}

document.addEventListener("wartable:update", () => {
  const was = battle;
  battle = position();
  if (battle.rerolls !== was.rerolls && !running) {
    shown = Math.min(shown, battle.step) - 1; // the last order has been rolled again
  } else if (battle.step < was.step) {
    mustJump = true;
    wake();
  } else if (battle.step === was.step) {
    mustRedraw = true;
  }
  if (!running) run();
});
