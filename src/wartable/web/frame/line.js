// Long polling: a screen asks what is new, and the server answers once it knows. It catches up after a sleep or a lost line.
export const ONLINE = location.protocol === "https:";
const WAIT = ONLINE ? 55 : 4; // seconds. A tunnel counts requests, so online they are few, and a dead line is noticed later.
const GRACE = 4000;
const SLOW_PAGE = 30000;
const FIRST_RETRY = 1000;
const LONGEST_RETRY = ONLINE ? 15000 : FIRST_RETRY;
const GIVE_WAY = 100; // after news, so that the other screens get theirs before this one asks again
const SEAT_GONE = [401, 404, 410];

// A proxy has pages of its own, with any status, and they say nothing about the table.
export const isOurs = (reply) => reply.headers.has("X-Wartable");

async function ask(address, known, request) {
  let timer = setTimeout(() => request.abort(), WAIT * 1000 + GRACE);
  try {
    const reply = await fetch(`${address}?${new URLSearchParams({ ...known, wait: WAIT })}`, { signal: request.signal });
    if (isOurs(reply) && SEAT_GONE.includes(reply.status)) location.reload(); // and the page says what happened
    if (!reply.ok || !isOurs(reply)) throw new Error(reply.statusText);
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), SLOW_PAGE);
    return await reply.text();
  } finally {
    clearTimeout(timer);
  }
}

// `hear` takes the news, and gives what the screen then knows. After a break it says that it knows `afresh`, if that is given.
export function keepAsking(address, known, { hear, afresh, showLine = () => {} }) {
  let asking; // aborts the one request that is waiting
  let retry = FIRST_RETRY;

  function stop() {
    asking?.abort();
    asking = null;
  }

  async function follow(claimed) {
    stop();
    if (document.hidden) return; // a browser keeps only six connections to one server
    const request = (asking = new AbortController());
    try {
      const news = await ask(address, claimed, request);
      if (news) known = await hear(news);
      if (request !== asking) return;
      showLine(true);
      retry = FIRST_RETRY;
      setTimeout(() => request === asking && follow(known), news ? GIVE_WAY : 0);
    } catch {
      if (request !== asking) return;
      showLine(false);
      setTimeout(() => request === asking && again(), retry);
      retry = Math.min(2 * retry, LONGEST_RETRY);
    }
  }

  const again = () => follow(afresh ?? known);
  document.addEventListener("visibilitychange", again);
  for (const change of ["online", "offline"]) addEventListener(change, again);
  addEventListener("pageshow", (event) => event.persisted && again());
  addEventListener("pagehide", stop);
  follow(known);
}
