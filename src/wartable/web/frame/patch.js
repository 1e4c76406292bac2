// Makes a part of the page match new HTML, keeping each element that stays, and with it focus, scroll and typing.

const idOf = (node) => node.getAttribute?.("id") ?? null;
const alike = (old, fresh) => old.nodeName === fresh.nodeName && idOf(old) === idOf(fresh) && kindOf(old) === kindOf(fresh);

// What was typed for one order, or in one field, must never turn up in another.
function kindOf(node) {
  if (node.nodeName === "FORM") return node.getAttribute("id") ?? node.querySelector(":scope > [name=order]")?.value;
  return node.getAttribute?.("name");
}

function patchAttributes(old, fresh) {
  const kept = (old.getAttribute("data-keep") ?? "").split(" ");
  if (old.nodeName === "DETAILS") {
    // It opens or closes only when the server's mind changes; otherwise it stays as the viewer left it.
    const before = old.servedOpen ?? old.open;
    old.servedOpen = fresh.open;
    if (before === fresh.open) kept.push("open");
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !kept.includes(name)) old.setAttribute(name, value);
  }
}

export function noteServed(root) {
  for (const details of root.querySelectorAll("details")) details.servedOpen ??= details.open;
}

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  patchAttributes(old, fresh);
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const place = spare.findIndex((candidate) => alike(candidate, child));
    return [place < 0 ? null : spare.splice(place, 1)[0], child];
  });
  for (const gone of spare) gone.remove();
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    const node = kept ?? child;
    // Moving an element would blur it, so the one with the focus stays put and the others move round it.
    if (node === next || kept?.contains(document.activeElement)) next = node.nextSibling;
    else old.insertBefore(node, next);
    if (kept) patchNode(kept, child);
  }
}

export function patch(old, fresh) {
  patchNode(old, fresh);
  noteServed(old);
}
