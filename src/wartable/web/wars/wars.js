// Choosing another army or scenario shows who would march.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-choice]")) return;
  const choices = [...target.form.querySelectorAll("[data-choice]")];
  location.search = new URLSearchParams(choices.map((choice) => [choice.name, choice.value]));
});

// A veteran who stays at home leaves their part in the scenario empty.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "marches") return;
  const rows = [...document.querySelectorAll("[data-veteran]")].filter((row) => row.dataset.veteran === target.value);
  for (const row of rows) {
    row.hidden = (row.dataset.onlyIf === "marches") !== target.checked;
    row.querySelector("input").checked = false;
  }
});
