// On the Seats page: copies a seat's link, and shows who is connected.
const PAUSE = 2000;

document.addEventListener("click", ({ target: button }) => {
  if (!button.matches("[data-copy]")) return;
  const label = button.textContent;
  button.previousElementSibling.select();
  // navigator.clipboard is missing over plain HTTP.
  if (!document.execCommand("copy") || label === "Copied") return;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), PAUSE);
});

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
