// Choosing another army or scenario shows who would march.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-choice]")) return;
  const choices = [...target.form.querySelectorAll("[data-choice]")];
  location.search = new URLSearchParams(choices.map((choice) => [choice.name, choice.value]));
});

// A veteran who stays at home leaves their part in the scenario empty.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "marches") return;
  for (const words of document.querySelectorAll("[data-if-marches], [data-if-at-home]")) {
    if (words.dataset.ifMarches === target.value) words.hidden = !target.checked;
    if (words.dataset.ifAtHome === target.value) words.hidden = target.checked;
  }
});
