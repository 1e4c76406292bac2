// Tells the GM when Discord is not getting the log. That changes without any order being given.
const PAUSE = 3000;

async function showTrouble(warning) {
  const words = (await (await fetch("discord")).json()).join(" ");
  if (words === warning.firstElementChild.textContent) return; // so one that was closed stays closed
  warning.firstElementChild.textContent = words;
  warning.hidden = !words;
}

setInterval(() => {
  const warning = document.getElementById("discord-trouble");
  if (warning && !document.hidden) showTrouble(warning).catch(() => {});
}, PAUSE);
