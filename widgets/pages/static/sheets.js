// Fills panels from the reader's sheets: a character and rulings for each game.
//
// Values go into the forms at once, so any press uses them. A panel asks for its new odds only
// when it nears the screen, and one panel asks at a time.

import { onArrival } from "./arrivals.js";
import { commitDraft, element, readDrafts, store } from "./panel.js";
import { server } from "./server.js";
import { panels, restored } from "./site.js";

const TOPICS = { character: "My character", rulings: "My rulings" };
const hosts = [];
const near = new Set();
const unanswered = new Set();
let queue = restored;
/** The drafts that were stored when the reader came to this page. */
let pendingDrafts = {};

/** A sheet's saved values, with the edits that the reader left before they were answered. */
function readSheet(sheet) {
  const draft = pendingDrafts[sheet];
  if (!draft || JSON.stringify(draft) !== JSON.stringify(readDrafts()[sheet])) return store.read(sheet);
  const edits = draft.edited.map((name) => [name.replace("sheet.", ""), draft.fields[name]]);
  return { ...store.read(sheet), ...Object.fromEntries(edits) };
}

function commitDrafts() {
  pendingDrafts = readDrafts();
  for (const [sheet, draft] of Object.entries(pendingDrafts)) commitDraft(server, sheet, draft);
  if (Object.keys(pendingDrafts).length) hosts.forEach(fill);
}

/** For each field that a sheet may fill: the reader's value, the usual one, the sheet, and whether that has a value. */
function plan(host) {
  return JSON.parse(host.dataset.fill).map(({ sheet, names, field, usual, deciding, cases }) => {
    const values = readSheet(sheet);
    const wanted = cases?.[host.querySelector("form").elements[deciding]?.value] ?? names;
    const saved = wanted.map((name) => values?.[name]).filter((value) => value != null);
    const value = saved.length > 1 ? Math.max(...saved) : (saved[0] ?? usual);
    return { field, value: String(value), usual: String(usual), sheet, isSaved: saved.length > 0 };
  });
}

function indexByField(fields, property) {
  return Object.fromEntries(fields.map((each) => [each.field, each[property]]));
}

async function refill(host, topic) {
  const panel = panels.get(host);
  await panel.settled();
  const fields = plan(host);
  const replacements = fields.filter(({ sheet }) => sheet.startsWith(`${topic}/`));
  await panel.refill(indexByField(fields, "value"), indexByField(replacements, "value"));
}

async function fill(host) {
  const panel = panels.get(host);
  await panel.settled();
  const fields = plan(host);
  if (panel.fill(indexByField(fields, "value"), indexByField(fields, "usual"))) unanswered.add(host);
  label(host);
  refresh(host);
}

function refresh(host) {
  queue = queue.then(async () => {
    const panel = panels.get(host);
    if (!near.has(host) || !unanswered.has(host)) return;
    if (!panel.isStale || (await panel.refresh({ quiet: true }))) unanswered.delete(host);
  });
}

/** For each topic with saved values: a link to its sheet if the form has them, or else a button that fills it. */
function label(host) {
  const panel = panels.get(host);
  const { elements } = host.querySelector("form");
  // An input that has no bearing on the result is not in the form.
  const getValue = (field) => elements[field]?.value ?? panel.filled[field];
  const planned = plan(host);
  const controls = Object.entries(TOPICS).flatMap(([topic, name]) => {
    const fields = planned.filter(({ sheet }) => sheet.startsWith(`${topic}/`));
    const saved = fields.find(({ field, isSaved }) => isSaved && getValue(field) !== undefined);
    if (!saved) return [];
    if (fields.every(({ field, value }) => (getValue(field) ?? value) === value)) {
      const href = new URL(`reference/${topic}#${saved.sheet.replace("/", "-")}`, server.home);
      return element("a", { href, "data-topic": topic }, name);
    }
    if (!panel.isFillable) return [];
    const button = element("button", { type: "button", "data-topic": topic }, `Use ${name}`);
    button.addEventListener("click", () => refill(host, topic));
    return button;
  });
  const previous = host.querySelector(":scope > .filled");
  const current = element("p", { class: "filled" }, ...controls);
  if (previous?.isEqualNode(current)) return;
  const focusedTopic = previous?.querySelector(":focus")?.dataset.topic;
  previous?.remove();
  if (controls.length) host.append(current);
  controls.find((control) => control.dataset.topic === focusedTopic)?.focus({ preventScroll: true });
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) near.add(target);
      else near.delete(target);
      refresh(target);
    }
  },
  { rootMargin: "0px 0px 50%" },
);

commitDrafts();
addEventListener("pageshow", ({ persisted }) => persisted && commitDrafts());
for (const type of ["focus", "online"]) addEventListener(type, commitDrafts);
onArrival((host) => {
  if (!host.dataset.fill) return;
  hosts.push(host);
  watcher.observe(host);
  fill(host);
  host.addEventListener("rb-shown", () => fill(host));
  host.addEventListener("input", () => label(host));
});
store.onChange(() => hosts.forEach(fill));
