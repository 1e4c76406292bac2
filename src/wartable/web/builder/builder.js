// Saves each field as it is typed, and keeps what is typed through every redrawing of the page.
import { request, say } from "/static/table.js";

const PAUSE = 300;
const RETRY = 3000;
const unsaved = new Map(); // a field's name: its text, and the layout of the page on which it was typed
let timer;
let picked = document.querySelector(".sheet");
let saving = Promise.resolve();

const form = () => document.querySelector("form[data-autosave]");
const layout = () => document.querySelector("#edit [name=layout]")?.value;
const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);
let drawn = layout();

function showSaving() {
  const status = document.getElementById("saving");
  const failed = [...unsaved.values()].some((typed) => typed.failed);
  if (status) status.textContent = failed ? "Not saved yet" : unsaved.size ? "Saving…" : "Saved";
}

// Only what was typed here is sent, so that another window's work on other fields stands.
function bodyOf(batch) {
  if (form()?.dataset.autosave === "whole") return new URLSearchParams(new FormData(form()));
  const [[, { layout, at }]] = batch;
  return new URLSearchParams([["layout", layout], ["at", at], ...batch.map(([name, { text }]) => [name, text])]);
}

function save() {
  clearTimeout(timer);
  const batch = [...unsaved].filter(([, typed]) => !typed.sending);
  if (!batch.length) return saving;
  for (const [, typed] of batch) Object.assign(typed, { sending: true, sent: true });
  const forget = () => {
    if (batch.some(([, typed]) => typed.failed)) say("");
    for (const [name, typed] of batch) if (unsaved.get(name) === typed) unsaved.delete(name);
  };
  const options = { method: "POST", body: bodyOf(batch), keepalive: document.hidden };
  return (saving = request(batch[0][1].action, options, { done: forget }).then((done) => {
    if (done) return;
    for (const [, typed] of batch) Object.assign(typed, { sending: false, failed: true });
    timer = setTimeout(save, RETRY);
    showSaving();
  }));
}

document.addEventListener("input", ({ target: field }) => {
  if (!field.form?.matches("[data-autosave]")) return;
  const page = { layout: layout(), at: field.form.elements.at?.value, action: field.form.getAttribute("action") };
  unsaved.set(field.name, { text: valueOf(field), ...page });
  clearTimeout(timer);
  if (field.matches("select, [type=checkbox], [type=radio]")) save();
  // An emptied name is about to be typed anew, and is not worth a fault meanwhile.
  else if (field.value.trim() || !field.name.endsWith(".name")) timer = setTimeout(save, PAUSE);
  showSaving();
});

function served(field) {
  if (field.type === "checkbox") return String(field.defaultChecked);
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0]).value;
}

// A long list of units scrolls by itself, and keeps the one in hand in sight.
let listed;
function showEntry() {
  listed = document.querySelector(".entry[aria-current]");
  if (!listed) return;
  const roster = listed.closest(".roster");
  const [outer, inner] = [roster, listed].map((element) => element.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) roster.scrollBy(0, inner.top - outer.top - outer.height / 2);
}
showEntry();

document.addEventListener("wartable:update", () => {
  // Once things have changed places, the same field may be another unit's.
  if (drawn !== layout() && document.activeElement.matches("[data-autosave] [name^='f.']")) document.activeElement.blur();
  drawn = layout();
  for (const [name, typed] of unsaved) if (typed.sent && typed.layout !== drawn) unsaved.delete(name);
  for (const field of form()?.querySelectorAll("[name^='f.']:not([type=hidden])") ?? []) {
    const text = unsaved.get(field.name)?.text ?? served(field);
    if (valueOf(field) === text || (field === document.activeElement && !field.options && !field.value.trim())) continue;
    if (field.type === "checkbox") field.checked = text === "true";
    else field.value = text;
  }
  if (listed !== document.querySelector(".entry[aria-current]")) showEntry();
  const wanted = document.querySelector("[data-focus]");
  for (let fold = wanted?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  showSaving();
});

// A picture is saved as soon as it is chosen, like all else on the page.
document.addEventListener("change", ({ target: { form, files } }) => {
  if (form?.matches("[data-when-chosen]") && files.length) form.querySelector("button[hidden]").click();
});

// A new part's name is there to be typed over.
document.addEventListener("focusin", ({ target }) => target.matches("input[data-focus][name$='.name']") && target.select());
document.addEventListener("focusout", save);

// A part that has been picked is shown from its top, which on a phone is far below the list.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".sheet") || target === picked) return;
  picked = target;
  const covered = parseFloat(getComputedStyle(target).scrollMarginTop);
  requestAnimationFrame(() => target.getBoundingClientRect().top < covered && target.scrollIntoView());
});

// What was typed goes first, whatever is asked for next. Links and forms that leave the page must wait for it.
document.addEventListener("click", (event) => {
  const toggled = event.target.closest(".menu summary")?.parentElement;
  for (const menu of document.querySelectorAll("details.menu[open]")) if (menu !== toggled) menu.open = false;
  const leaving = event.target.closest("a[href]:not([data-pick]), form:not([data-live], [data-autosave]) button");
  const saved = save();
  if (!leaving || !unsaved.size || !event.isTrusted) return;
  event.preventDefault();
  saved.then(() => leaving.click());
}, true);

document.addEventListener("submit", (event) => {
  save();
  if (event.target.matches("[data-autosave]:not([data-live])")) event.preventDefault();
}, true);

// iOS never fires beforeunload, and may close a hidden page without a word.
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => {
  save();
  if (unsaved.size) event.preventDefault();
});

// Another window may have changed the draft meanwhile.
addEventListener("focus", () => document.getElementById("saving") && !unsaved.size && request(null));
