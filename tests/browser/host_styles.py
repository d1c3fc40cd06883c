"""Finds where a host's style sheet changes the computed styles of the book's views."""

# Each view is copied into a frame that has only the book's styles, and the two are compared.
STYLE_DIFFERENCES_SCRIPT = """(dark) => {
  const PROPERTIES = [
    "display", "float", "color", "backgroundColor", "fontSize", "fontWeight", "fontFamily",
    "lineHeight", "textAlign", "textDecorationLine", "listStyleType", "borderTopStyle",
    "borderBottomStyle", "marginTop", "marginBottom", "paddingTop", "paddingLeft", "tableLayout",
  ];
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.style = `position: absolute; border: 0; width: ${innerWidth}px; height: ${innerHeight}px`;
  const clean = frame.contentDocument;
  clean.write("<!doctype html>");
  clean.close();
  clean.head.append(document.getElementById("rb-styles").cloneNode(true));
  clean.documentElement.style.fontSize = getComputedStyle(document.documentElement).fontSize;
  clean.body.dataset.jpThemeLight = String(!dark);
  const found = new Set();
  for (const view of document.querySelectorAll(".rb:not(.rb *)")) {
    if (!view.offsetWidth) continue;
    const copy = view.cloneNode(true);
    clean.body.replaceChildren(copy);
    copy.style.width = getComputedStyle(view).width;
    const copies = copy.querySelectorAll("*");
    view.querySelectorAll("*").forEach((element, n) => {
      if (!element.checkVisibility() || element.matches(":hover")) return;
      const [actual, expected] = [element, copies[n]].map((each) => getComputedStyle(each));
      const label = `${element.closest("[class]").classList[0]} ${element.localName}`;
      for (const name of PROPERTIES.filter((name) => actual[name] !== expected[name])) {
        if (Math.abs(parseFloat(actual[name]) - parseFloat(expected[name])) < 0.5) continue;
        found.add(`${label} ${name}: ${actual[name]}, not ${expected[name]}`);
      }
    });
  }
  frame.remove();
  return [...found];
}"""


def find_style_differences(page, dark=False):
    return page.evaluate(STYLE_DIFFERENCES_SCRIPT, dark)
