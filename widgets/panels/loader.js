// Every widget carries a copy of this file, so it only fetches the script and styles they share.

const addStyle = (textContent) =>
  document.head.appendChild(Object.assign(document.createElement("style"), { textContent }));

function load(assets) {
  document.getElementById("rb-styles")?.remove();
  // A page of the book's own site has the styles already.
  if (!("home" in document.body.dataset)) addStyle(assets.get("styles")).id = "rb-styles";
  return import(URL.createObjectURL(new Blob([assets.get("script")], { type: "text/javascript" })));
}

export default {
  async render({ model, el, host }) {
    const reference = model.get("_assets");
    const assets = await host.getModel(reference);
    // Each widget has its own instance of this module and its own proxy of `assets`.
    const view = (await (globalThis[Symbol.for(reference)] ??= load(assets))).default;
    const stop = view.render({ model, el });
    const saved = `[data-saved-view="${model.get("_saved_view")}"]`;
    const hiding = addStyle(`${saved}, .jp-OutputArea-child:has(> * > ${saved}) { display: none }`);
    return () => (hiding.remove(), stop());
  },
};
