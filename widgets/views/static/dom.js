// Small helpers for making and reading a panel's elements.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/**
 * A view's link and its fields, which are all of its state.
 * On the projector there are two forms, and the link of the later one holds the other's.
 */
export function snapshotOf(root) {
  const values = {};
  for (const input of root.querySelectorAll("input[name], select[name], textarea[name]")) {
    if ("several" in input.dataset) {
      values[input.name] = [...(values[input.name] ?? []), ...(input.checked ? [input.value] : [])];
    } else if (input.type === "checkbox") values[input.name] = input.checked ? "yes" : "no";
    else if (input.type !== "radio" || input.checked) values[input.name] = input.value;
  }
  const { "rb.state": state, ...fields } = values;
  return { state, fields };
}

/** A field that has no bearing yet is not in the form, so it is added as a hidden one. */
export function setField(form, name, value) {
  const input = form.elements[name] ?? form.appendChild(element("input", { type: "hidden", name }));
  input.value = value;
}

/** The fewest elements that hold all of `root` except the element `spared`, if there is one. */
export function allBut(root, spared) {
  if (root === spared) return [];
  return root.contains(spared) ? [...root.children].flatMap((child) => allBut(child, spared)) : [root];
}

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
