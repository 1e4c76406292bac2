// Tells the GM of a knock, and of trouble with the tunnel or with Discord. None of those comes with an order.
import { isOurs, keepAsking } from "/static/line.js";
import { patch } from "/static/patch.js";
import { refresh, say } from "/static/table.js";

const notices = document.getElementById("notices");
const { battle } = notices.dataset;
const headers = { "X-Requested-With": "fetch" };

async function hear(mark) {
  if (document.getElementById("ways-in")) {
    await refresh(); // this page has them all in it
  } else {
    const reply = await fetch(`/notices/now?${new URLSearchParams({ battle })}`);
    patch(notices, new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("notices"));
  }
  return { battle, mark };
}

// They are answered without leaving the page, whichever that is.
notices.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  body.append(event.submitter.name, event.submitter.value);
  const reply = await fetch(event.target.getAttribute("action"), { method: "POST", body, headers }).catch(() => null);
  if (!reply || !isOurs(reply)) say("Wartable cannot be reached.");
  else if (!reply.ok) say((await reply.json()).error);
});

keepAsking("/notices", { battle, mark: "" }, { hear });
