// A button with data-copy copies the text in the field before it.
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
