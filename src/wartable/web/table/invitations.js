// On the Seats page: shows who is connected.
const PAUSE = 2000;

async function showConnected() {
  const reply = await fetch("connected");
  const numbers = reply.ok ? await reply.json() : [];
  for (const tag of document.querySelectorAll("[data-presence]")) {
    const connected = numbers.includes(Number(tag.dataset.presence));
    tag.classList.toggle("good", connected);
    tag.textContent = connected ? "Connected" : "Not connected";
  }
}

setInterval(() => document.hidden || showConnected().catch(() => {}), PAUSE);
