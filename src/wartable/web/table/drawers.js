// Opens one drawer at a time: the log, the story, the odds or the GM's screen.
const openTab = () => document.querySelector("#tabs [aria-expanded=true]");

function open(name) {
  for (const tab of document.querySelectorAll("#tabs button")) {
    tab.setAttribute("aria-expanded", tab.dataset.drawer === name);
    document.getElementById(`drawer-${tab.dataset.drawer}`).hidden = tab.dataset.drawer !== name;
  }
  document.getElementById("drawers").scrollTo(0, 0);
}

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-drawer]")?.dataset.drawer;
  if (name) open(name === openTab()?.dataset.drawer ? null : name);
});

// The battle begins on the field, whatever was set up beforehand.
document.addEventListener("submit", ({ target }) => target.closest("#opening") && open(null));

// Escape first puts away whatever has been picked, and then the drawer.
document.addEventListener("keydown", (event) => {
  const tab = openTab();
  if (event.key !== "Escape" || !tab || location.search || !document.getElementById("notice").hidden) return;
  open(null);
  tab.focus();
}, true);
