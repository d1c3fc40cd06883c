// The site's own scripts, and the results of a search page, which no static host can work out.

import "./site.js";
import "./reference.js";
import { parse } from "./panel.js";
import { listSwitchFields } from "./search.js";
import { server } from "./server.js";

const fields = new URLSearchParams(location.search);
const hits = document.querySelector("main .hits");
if (hits && fields.has("q")) {
  document.querySelector(".search").elements.q.value = fields.get("q");
  server.search([...fields, ...listSwitchFields()]).then(
    (html) => hits.replaceWith(parse(html)),
    (error) => (hits.textContent = error.message),
  );
}
