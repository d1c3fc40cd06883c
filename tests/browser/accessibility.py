"""Runs axe-core on a page's current state, in the light and dark colour schemes."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.interactions import fits_viewport

# Contrast takes axe-core milliseconds an element, and a chapter repeats a few styles a thousand
# times. So it is checked on one text of each kind: the same tags, classes and states to the root.
VIOLATIONS_SCRIPT = """async (coloursOnly) => {
  const kind = (element) => !element ? "" : kind(element.parentElement) + [
    element.tagName, element.classList, element.disabled, element.ariaCurrent,
    element.style.getPropertyValue("--rb-accent"), element.style.getPropertyValue("--accent"),
  ].join();
  const hasText = (element) => element.matches("input, select") || [...element.childNodes].some(
    (node) => node.nodeType === Node.TEXT_NODE && /\\w/.test(node.data));
  const texts = [...document.querySelectorAll("body *")].filter(
    (element) => hasText(element) && element.checkVisibility());
  const samples = [...new Map(texts.map((element) => [kind(element), element])).values()];

  const brief = { resultTypes: ["violations"], preload: false, selectors: false };
  const contrast = await axe.run({ include: samples }, { ...brief, runOnly: ["color-contrast"] });
  const rest = await axe.run(coloursOnly
    ? { ...brief, runOnly: ["link-in-text-block"] }
    : { ...brief, rules: { "color-contrast": { enabled: false } } });
  return [...contrast.violations, ...rest.violations]
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => [id, nodes.slice(0, 3).map((node) => node.html)]);
}"""


def find_serious_violations(page, colours_only=False):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(Axe().axe_script)
    return page.evaluate(VIOLATIONS_SCRIPT, colours_only)


def assert_accessible(page):
    assert fits_viewport(page)
    assert not (violations := find_serious_violations(page)), violations
    page.emulate_media(color_scheme="dark")
    assert not (violations := find_serious_violations(page, colours_only=True)), violations
