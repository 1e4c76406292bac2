// Choosing another army or scenario shows who would march.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-choice]")) return;
  const choices = [...target.form.querySelectorAll("[data-choice]")];
  location.search = new URLSearchParams(choices.map((choice) => [choice.name, choice.value]));
});
