// A player's page of a war: goes to a battle as it opens, and shows what the GM has changed meanwhile.
const PAUSE = 4000;
const SEAT_GONE = 401;
const news = async () => {
  const reply = await fetch("news");
  if (reply.status === SEAT_GONE) location.reload(); // and the page says what happened
  return reply.ok ? reply.json() : Promise.reject();
};
const shown = JSON.parse(document.querySelector("[data-news]").dataset.news);

async function catchUp() {
  const now = await news();
  if (now.fighting && !shown.fighting) location.assign("./");
  else if (now.fighting !== shown.fighting || now.revision !== shown.revision) location.reload();
}

setInterval(() => document.hidden || catchUp().catch(() => {}), PAUSE);
