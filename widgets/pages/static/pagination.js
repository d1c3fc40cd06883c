// Paginates a booklet before it is printed. No browser implements CSS `target-counter()`, so this
// measures the blocks at their printed size, forces each page break, and fills in the page numbers.

const PIXELS_PER_MM = 96 / 25.4;
// The height of a Letter page, less its margins, the running head and a tolerance. A4 is taller.
const PAGE_HEIGHT = 236 * PIXELS_PER_MM;
const MIN_ZOOM = 0.6;
const SPLITTABLE = "[data-splits], .rb-glossary, .output:has(> [data-splits])";
const KEPT_WITH_NEXT = "h1, h2, h3, .kicker, [data-keep-with-next]";

/** Return the descendants of `parent` before which a page may break. */
function listBlocks(parent) {
  return [...parent.children]
    .filter((child) => child.offsetHeight)
    .flatMap((child) => (child.matches(SPLITTABLE) ? listBlocks(child) : [child]));
}

/** Return the blocks of `article`, grouped by page. */
function splitIntoPages(article) {
  const pages = [[]];
  for (const block of listBlocks(article)) {
    const page = pages.at(-1);
    const overflows = page.length && block.getBoundingClientRect().bottom - page[0].getBoundingClientRect().top > PAGE_HEIGHT;
    const breakIndex = page.findLastIndex((each, index) => !isKeptWithNext(each, page[index - 1])) + 1;
    if (overflows && breakIndex) pages.push(page.splice(breakIndex));
    pages.at(-1).push(block);
  }
  return pages;
}

/** A heading stays with the next block, and so does the paragraph that follows a heading. */
function isKeptWithNext(block, previous) {
  return block.matches(KEPT_WITH_NEXT) || (block.matches("p") && previous?.matches("h2, h3"));
}

/** Return the zoom at which the last of a page's `blocks` fits. It is 1 unless that block is oversized. */
function computeZoom(blocks) {
  const { top, height } = blocks.at(-1).getBoundingClientRect();
  const availableHeight = PAGE_HEIGHT - (top - blocks[0].getBoundingClientRect().top);
  return Math.max(MIN_ZOOM, Math.min(1, availableHeight / height));
}

function createRunningHead(...texts) {
  const head = document.createElement("div");
  head.className = "page-head";
  head.append(...texts.map((textContent) => Object.assign(document.createElement("span"), { textContent })));
  return head;
}

function paginate(booklet) {
  booklet.classList.add("paginated");
  const pages = [...booklet.querySelectorAll(":scope > article")].flatMap((article) =>
    splitIntoPages(article).map((blocks) => ({ article, blocks, zoom: computeZoom(blocks) })),
  );
  const pageNumbers = new Map([[booklet.querySelector("#aid"), pages.length + 1]]);
  for (const [index, { article, blocks, zoom }] of pages.entries()) {
    if (zoom < 1) blocks.at(-1).style.setProperty("--page-zoom", zoom);
    for (const element of [article, ...blocks]) if (!pageNumbers.has(element)) pageNumbers.set(element, index + 1);
    blocks[0].before(createRunningHead(`${booklet.dataset.game} · ${article.dataset.title}`, index + 1));
  }
  for (const slot of booklet.querySelectorAll("[data-page-prefix]")) {
    let target = document.getElementById(slot.closest("a").getAttribute("href").slice(1));
    while (target && !pageNumbers.has(target)) target = target.parentElement;
    slot.textContent = target ? slot.dataset.pagePrefix + pageNumbers.get(target) : "";
  }
}

function removePagination(booklet) {
  booklet.classList.remove("paginated");
  for (const block of booklet.querySelectorAll('[style*="--page-zoom"]')) block.style.removeProperty("--page-zoom");
  for (const head of booklet.querySelectorAll(".page-head")) head.remove();
}

addEventListener("beforeprint", () => {
  for (const booklet of document.querySelectorAll(".booklet")) {
    removePagination(booklet);
    paginate(booklet);
  }
});
addEventListener("afterprint", () => document.querySelectorAll(".booklet").forEach(removePagination));
