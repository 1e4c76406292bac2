// Shows a first battle's hints, until the GM dismisses them.
const dismissal = (hints) => `no-hints-${hints.dataset.battle}`;

function showHints() {
  const hints = document.getElementById("hints");
  if (hints) hints.hidden = dismissal(hints) in localStorage;
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("#hints button")) return;
  localStorage[dismissal(target.closest("#hints"))] = "yes";
  showHints();
});
document.addEventListener("wartable:update", showHints);
showHints();
