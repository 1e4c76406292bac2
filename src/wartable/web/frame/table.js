// Sends forms marked data-live, and links and forms marked data-pick, without a page load.
import "./copy.js";
import { isOurs } from "./line.js";
import { noteServed, patch } from "./patch.js";

const PATIENCE = 20; // seconds
const PATIENCE_WITH_A_FILE = 180;
const STILL_WORKING = "That has been sent, and Wartable is still working on it.";
const live = () => document.getElementById("live");
const notice = document.getElementById("notice");
let queue = Promise.resolve();
const pending = new Set(); // each press that has not yet been answered
let adjusting = null; // the reply to a form that sent itself, which the viewer's next press must follow

export const revision = () => Number(live().dataset.revision ?? -1);

export function say(message) {
  notice.hidden = !message;
  notice.firstElementChild.textContent = message;
}

export function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
  if (Number(fresh.dataset.revision) < revision()) return;
  patch(live(), fresh);
  document.dispatchEvent(new Event("wartable:update"));
}

// One request at a time, so that replies are shown in the order in which they were asked for.
export function request(address, options, { keepPicked = false, done = () => {} } = {}) {
  const send = async () => {
    live().setAttribute("aria-busy", "true");
    const timeout = new AbortController();
    const seconds = options?.body instanceof FormData ? PATIENCE_WITH_A_FILE : PATIENCE;
    const timer = setTimeout(() => timeout.abort(), seconds * 1000);
    try {
      const reply = await fetch(address ?? location.href, { ...options, signal: timeout.signal, headers: { "X-Requested-With": "fetch" } });
      if (!isOurs(reply)) throw new TypeError("A proxy answered in the table's place.");
      if (!reply.ok) {
        const text = await reply.text();
        say(text.startsWith("{") ? JSON.parse(text).error : text);
        if (reply.status === 409) refresh();
        return false;
      }
      const url = new URL(reply.url);
      if (url.pathname !== location.pathname) return location.assign(url);
      const html = await reply.text();
      if (keepPicked && location.search) {
        refresh();
        return true;
      }
      history.replaceState(null, "", url);
      done();
      show(html);
      return true;
    } catch (error) {
      if (!(error instanceof TypeError) && !timeout.signal.aborted) throw error;
      const trouble = timeout.signal.aborted ? `has not answered in ${seconds} seconds` : "cannot be reached";
      if (address) say(`Wartable ${trouble}. Once it is back, look at whether that was done.`);
      return false;
    } finally {
      clearTimeout(timer);
      live().removeAttribute("aria-busy");
    }
  };
  return (queue = queue.then(send, send));
}

// After the viewer's own act, focus goes to what that opened, or else must not be lost with what it closed.
async function act(address, options, settings) {
  const before = new Set(document.querySelectorAll("[data-focus]"));
  say("");
  const done = await request(address, options, settings);
  const lost = document.activeElement === document.body;
  const wanted = [...document.querySelectorAll("[data-focus]")];
  // Of the dice prompt's two boxes, that for the faces comes last, and counts only while it is unfolded.
  const box = wanted.filter((element) => element.matches(".dice input") && !element.closest("details:not([open])")).pop();
  const opened = wanted.find((element) => !before.has(element) && !element.matches(".dice input")) ?? box;
  if (done && opened && !settings?.keepFocus) opened.focus();
  else if (done && lost) document.getElementById("prompt")?.focus({ preventScroll: true });
  return done;
}

// Another button's press waits its turn. The same press again is not sent.
async function post(address, body, settings) {
  const press = `${address}?${new URLSearchParams(body)}`;
  if (pending.has(press)) {
    say(STILL_WORKING);
    return false;
  }
  pending.add(press);
  try {
    return await act(address, { method: "POST", body }, settings);
  } finally {
    pending.delete(press);
    if (notice.firstElementChild.textContent === STILL_WORKING) say("");
  }
}

// A press made while the viewer's own adjustment is on its way is meant for the battle as adjusted.
async function afterAdjusting(body, send) {
  if (adjusting && body.has("revision")) {
    if (!(await adjusting)) return false;
    body.set("revision", revision());
  }
  return send();
}

export const refresh = () => request(null);
export const pick = (picked) => act(`./?${new URLSearchParams(picked)}`);
export const give = (order) => post("orders", new URLSearchParams({ revision: revision(), order: JSON.stringify(order) }));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-pick], a[data-back]");
  if (event.target.closest("#notice button")) say("");
  if (event.target.matches("[data-close]")) event.target.parentElement.hidden = true;
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  if (link.matches("[data-back]") && history.length < 2) return;
  event.preventDefault();
  if (link.matches("[data-back]")) history.back();
  else act(link.getAttribute("href"));
});

// A quick reply can put another button under the second click of a double click, or under a key that is held down.
const posts = (element) => element?.form?.getAttribute("method") === "post";
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail < 2 || !posts(button) || button.type !== "submit") return;
  event.preventDefault();
  if (event.detail > 2) say("Those quick clicks count as one. Pause a moment, and press again.");
}, true);
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("button, input") && posts(event.target)) event.preventDefault();
}, true);

// A form marked data-on-change sends itself, and otherwise shows what the server has.
document.addEventListener("change", async ({ target: { form } }) => {
  if (!form?.matches("[data-on-change]")) return;
  const body = new URLSearchParams(new FormData(form));
  const reply = afterAdjusting(body, () => post(form.getAttribute("action"), body, { keepFocus: true }));
  adjusting = reply;
  await reply;
  if (adjusting === reply) adjusting = null;
});
document.addEventListener("wartable:update", () => {
  for (const form of document.querySelectorAll("[data-on-change]:not(:focus-within)")) form.reset();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!form.matches("[data-live], [data-pick]")) return;
  event.preventDefault();
  const data = new FormData(form);
  if (event.submitter?.name) data.append(event.submitter.name, event.submitter.value);
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (form.matches("[data-pick]")) return act(`${action}?${new URLSearchParams(data)}`);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  const keepPicked = "keepPicked" in form.dataset;
  afterAdjusting(body, () => post(action, body, { keepPicked, done: () => keepPicked || form.reset() }));
});

// A form that shows its own faults as they are typed has no need of the last refusal.
document.addEventListener("input", ({ target }) => target.form?.matches("[data-preview]") && say(""));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented) return;
  if (!notice.hidden) say("");
  else if (location.search && revision() >= 0) pick({});
});

// A part that is still being worked out, such as a forecast, asks for itself again.
async function poll(attribute, pause) {
  const part = document.querySelector(`[${attribute}]`);
  if (part && !document.hidden) {
    const [asked, address] = [revision(), part.getAttribute(attribute)];
    const reply = await fetch(address).catch(() => null);
    const fresh = reply && new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(part.id);
    if (fresh && asked === revision() && part.isConnected && part.getAttribute(attribute) === address) patch(part, fresh);
  }
  setTimeout(poll, pause, attribute, pause);
}

noteServed(document);
poll("data-poll-quickly", 120);
poll("data-poll", 400);
poll("data-poll-slowly", 1500);
