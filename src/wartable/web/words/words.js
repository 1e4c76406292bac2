// Shows the units that the words in a form marked data-preview come to, as they are typed.
import { patch } from "/static/patch.js";

const PAUSE = 100;
const timers = new WeakMap();
const latest = new WeakMap(); // each form's newest question, so that a slow answer never replaces a later one

async function preview(form) {
  const body = new URLSearchParams(new FormData(form));
  body.delete("once");
  latest.set(form, body);
  const reply = await fetch(form.dataset.preview, { method: "POST", body, headers: { "X-Requested-With": "fetch" } }).catch(() => null);
  const html = reply?.ok ? await reply.text() : "";
  if (latest.get(form) !== body) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of form.querySelectorAll("[data-previewed]")) {
    if (fresh.getElementById(part.id)) patch(part, fresh.getElementById(part.id));
    else part.replaceChildren(); // what it showed was for other words
  }
}

// Each game has its own party, and the rows always end with one empty one.
function showParty(form) {
  const game = form.elements.game?.value;
  for (const part of form.querySelectorAll("[data-game]")) {
    const party = form.elements[`${part.dataset.game}.party`].value;
    part.hidden = part.dataset.game !== game || (part.dataset.party ?? party) !== party;
  }
  for (const row of form.querySelectorAll(".pc + .pc")) {
    if ([...row.previousElementSibling.querySelectorAll("[name]")].some((field) => field.value)) row.hidden = false;
  }
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-preview]")) return;
  showParty(form);
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(preview, PAUSE, form));
});

// The browser may have put back what was typed, and the builder redraws its page.
function catchUp() {
  for (const form of document.querySelectorAll("form[data-preview]")) {
    showParty(form);
    if ([...form.querySelectorAll("textarea")].some((box) => box.value)) preview(form);
  }
}
addEventListener("pageshow", catchUp);
document.addEventListener("wartable:update", catchUp);
