// Sends forms marked data-live, and links and forms marked data-pick, without a page load.
import { noteServed, patch } from "./patch.js";

const live = () => document.getElementById("live");
const notice = document.getElementById("notice");
let queue = Promise.resolve();
let sending = false;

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
    try {
      const reply = await fetch(address ?? location.href, { ...options, headers: { "X-Requested-With": "fetch" } });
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
      if (!(error instanceof TypeError)) throw error;
      if (address) say("Wartable cannot be reached. Once it is back, look at whether that was done.");
      return false;
    } finally {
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
  const opened = wanted.find((element) => !before.has(element) || element.id === "faces");
  if (done && opened) opened.focus();
  else if (done && lost) document.getElementById("prompt")?.focus({ preventScroll: true });
  return done;
}

async function post(address, body, settings) {
  if (sending) return false;
  sending = true;
  try {
    return await act(address, { method: "POST", body }, settings);
  } finally {
    sending = false;
  }
}

export const refresh = () => request(null);
export const pick = (picked) => act(`./?${new URLSearchParams(picked)}`);
export const give = (order) => post("orders", new URLSearchParams({ revision: revision(), order: JSON.stringify(order) }));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-pick], a[data-back]");
  if (event.target.closest("#notice button")) say("");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  if (link.matches("[data-back]") && history.length < 2) return;
  event.preventDefault();
  if (link.matches("[data-back]")) history.back();
  else act(link.getAttribute("href"));
});

// The second click of a double click would land on the next order's button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[action=orders] button")) event.preventDefault();
}, true);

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
  post(action, body, { keepPicked: "keepPicked" in form.dataset, done: () => "keepPicked" in form.dataset || form.reset() });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented) return;
  if (!notice.hidden) say("");
  else if (location.search && revision() >= 0) pick({});
});

// A part that is still being worked out, such as a forecast, asks for itself again.
async function poll() {
  const part = document.querySelector("[data-poll]");
  if (part && !document.hidden) {
    const asked = revision();
    const reply = await fetch(part.dataset.poll).catch(() => null);
    const fresh = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(part.id);
    if (fresh && asked === revision() && part.isConnected) patch(part, fresh);
  }
  setTimeout(poll, 400);
}

noteServed(document);
poll();
