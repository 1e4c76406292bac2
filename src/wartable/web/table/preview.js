// Shows what would follow from a form as it is filled in, in its part marked data-preview.
const PAUSE = 250;
let timer;
let asked = 0;

async function preview(output) {
  const mine = ++asked;
  const fields = new URLSearchParams(new FormData(output.closest("form")));
  const reply = await fetch(`${output.dataset.preview}?${fields}`, { headers: { "X-Requested-With": "fetch" } }).catch(() => null);
  const answer = await reply?.json().catch(() => null); // a proxy's page is not JSON
  if (mine !== asked) return;
  output.classList.toggle("refused", !reply?.ok);
  output.textContent = reply?.ok && answer ? `The log will say: ${answer.words}` : answer?.error ?? "Wartable cannot be reached.";
}

document.addEventListener("input", ({ target }) => {
  const output = target.form?.querySelector("[data-preview]");
  if (!output) return;
  output.typedIn = true;
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE, output);
});

document.addEventListener("reset", ({ target: form }) => {
  const output = form.querySelector("[data-preview]");
  if (!output) return;
  output.typedIn = false;
  clearTimeout(timer);
  asked++;
});

// Once the battle has moved on, something else may follow.
document.addEventListener("wartable:update", () => {
  const output = document.querySelector("[data-preview]");
  if (output?.typedIn) preview(output);
});
