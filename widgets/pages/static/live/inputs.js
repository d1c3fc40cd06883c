// Keeps what the reader set in a live page's stock widgets, since a reload gets a new kernel.

import { element, store } from "../panel.js";

const INPUT = /Slider|Text|Combobox|Checkbox|Toggle|Dropdown|Select|Radio|ColorPicker|TagsInput/;
const POLL_MS = 100;
const key = `inputs/${location.pathname}`;
// Voila removes these as it draws the widgets, so they are read first.
const shownIds = [...document.querySelectorAll(".output.live > script")].map(
  (script) => Object.values(JSON.parse(script.textContent).data)[0].model_id,
);

async function widgetManager() {
  while (!window.jupyterapp) await new Promise((go) => setTimeout(go, POLL_MS));
  return jupyterapp.widgetManagerPromise.promise;
}

function inputsIn(model) {
  const children = model.get("children");
  if (children) return children.flatMap(inputsIn);
  const trait = model.has("index") || model.has("_options_labels") ? "index" : "value";
  const isInput = INPUT.test(model.get("_model_name")) && !model.get("disabled");
  return isInput ? [{ model, trait }] : [];
}

const manager = await widgetManager();
const inputs = (await Promise.all(shownIds.map((id) => manager.get_model(id)))).flatMap(inputsIn);
// A value goes back only into the same kind of widget, with the same label, in the same place.
const names = inputs.map(({ model }, n) => [n, model.get("_model_name"), model.get("description")].join());
const read = () => Object.fromEntries(inputs.map(({ model, trait }, n) => [names[n], model.get(trait)]));
const example = read();
const button = element("button", { type: "button", class: "rb-button" });
const footer = element("div", { class: "rb rb-footer", hidden: "" }, element("p", {}, button));
let erased = null;

function write(values) {
  inputs.forEach(({ model, trait }, n) => {
    if (!Object.hasOwn(values, names[n])) return;
    model.set(trait, values[names[n]]);
    model.save_changes();
  });
}

/** Stores only the input called `name`, because another tab may have stored the others. */
function keep(name) {
  const values = { ...store.read(key), [name]: read()[name] };
  const changed = Object.entries(values).filter(([each, value]) => String(value) !== String(example[each]));
  store.write(key, changed.length ? Object.fromEntries(changed) : null);
  footer.hidden = !changed.length && !erased;
  button.textContent = changed.length ? "Put this page’s inputs back to the example" : "Bring my inputs back";
}

button.addEventListener("click", () => {
  const mine = store.read(key);
  const wanted = mine ? example : erased;
  erased = mine;
  if (mine) store.write(key, null);
  write(wanted);
});
inputs.forEach(({ model, trait }, n) => model.on(`change:${trait}`, () => keep(names[n])));
document.querySelector("article").append(footer);
write(store.read(key) ?? {});
