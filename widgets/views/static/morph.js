// Redraws a view in place, so that focus, open folds and half-typed text survive.

const FIELD = "input, select, textarea";

/** Makes `old` look like `fresh`. A field keeps its value if `retyped(name)` is true. */
export function morph(old, fresh, retyped) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // An extra that was filled for the same content stays as the reader has it.
  if ("filled" in old.dataset && old.dataset.digest && old.dataset.digest === fresh.dataset.digest) return;
  // Another script draws what is inside it.
  if (old.hasAttribute("data-preserve")) return;
  const isField = old.matches(FIELD);
  const { value, checked } = isField && retyped(old.name) ? old : fresh;
  if (old.matches("details") && !fresh.hasAttribute("data-open")) fresh.open = old.open;
  morphAttributes(old, fresh);
  morphChildren(old, fresh, retyped);
  if (!isField) return;
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = checked;
  // A reply has no trailing space, which the reader may have just typed between two words.
  else if (old.value !== value && !(old.matches(":focus") && old.value.trimEnd() === value)) old.value = value;
}

function morphAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh, retyped) {
  let cursor = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let match = cursor;
    const wanted = identity(child);
    if (wanted === "#text" && match?.nodeName !== wanted) match = null;
    while (match && identity(match) !== wanted) match = match.nextSibling;
    if (!match) {
      old.insertBefore(child, cursor);
      continue;
    }
    while (cursor !== match) cursor = discard(cursor);
    cursor = match.nextSibling;
    morph(match, child, retyped);
  }
  while (cursor) cursor = discard(cursor);
}

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { key, press } = node.dataset;
  return [node.nodeName, node.classList[0], node.getAttribute("name"), key, press].join();
}

function discard(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
