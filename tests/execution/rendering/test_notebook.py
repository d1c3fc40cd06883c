"""Renders the content that a teacher may put in a notebook. No kernel runs here."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rulebook.book.headings import read_headings
from widgets.execution.rendering.notebook import render_notebook

IMAGE_DATA_URL = "data:image/png;base64,ZG90"
HEADINGS = {
    "# The **d10** & `Pool`": "The-d10-&-Pool",
    "## What is *edge*?": "What-is-edge?",
    "## [Linked](#Exercise) title": "Linked-title",
    "## Exercise": "Exercise",
    "## Exercise ##": "Exercise-2",
    '## Odds <a id="o"></a>': "Odds",
    "#### 50% of dés": "50%-of-dés",
    "Underlined\n---": "Underlined",
    "$$\na\n=\nb\n$$\n\n```\n# A comment\n```\n\n## Why $a_1 * b_1$ &lt; 2": "Why-$a_1-*-b_1$-<-2",
}


@pytest.fixture
def notebook_directory(tmp_path):
    inner = tmp_path / "chapters"
    inner.mkdir()
    for name in ("red die.png", "de\u0301.png", "UP.PNG", "../above.png", "marks.csv", "a.wav"):
        (inner / name).write_text("dot")
    return inner


@pytest.fixture
def page(notebook_directory):
    def render_cells(*cells):
        rendered = render_notebook(
            new_notebook(cells=list(cells)), notebook_directory, needs_kernel=False, live=False
        )
        soup = BeautifulSoup(rendered.html, "html.parser")
        soup.rendered = rendered
        return soup

    return render_cells


def create_display_cell(data, **metadata):
    return new_code_cell(outputs=[new_output("display_data", data, metadata=metadata)])


def test_the_outline_and_the_page_agree_on_every_anchor(page):
    document = page(*map(new_markdown_cell, HEADINGS))
    outline = list(read_headings(HEADINGS))
    assert [heading["id"] for heading in document.select("h1, h2, h4")] == list(HEADINGS.values())
    assert [heading.anchor for heading in outline] == list(HEADINGS.values())
    assert outline[0].text == "The d10 & Pool"


@pytest.mark.parametrize(
    ("cell", "selector"),
    [
        (new_markdown_cell(r"Chance $p=\frac{2}{5}$."), "p math[display=inline] mfrac"),
        (new_markdown_cell(r"$$\binom{4}{k}$$"), "math[display=block] mfrac"),
        (new_markdown_cell(r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$"), "mtr + mtr"),
        (new_markdown_cell(r"\begin{equation}\sqrt2\end{equation}"), "msqrt"),
        (new_markdown_cell("$\\newcommand{\\half}{\\frac{1}{2}}$\n\n$\\half$"), "p + p mfrac"),
        (
            create_display_cell(
                {"text/latex": r"$\displaystyle \frac{81}{625}$", "text/plain": "x"}
            ),
            "mfrac",
        ),
        (create_display_cell({"text/html": "<table><tr><td>$x^2$</td></tr></table>"}), "td msup"),
        (new_markdown_cell("Broken: $x^$"), "code"),
    ],
)
def test_tex_is_rendered_as_mathml(page, cell, selector):
    document = page(cell)
    assert document.select(selector)
    assert "$" not in document.text
    assert document.rendered.has_foreign_content


@pytest.mark.parametrize("text", ["It costs $5 and $10.", "`$x$`", r"\$x\$"])
def test_prices_and_code_are_no_maths(page, text):
    assert page(new_markdown_cell(text)).text.count("$") == 2


def test_text_in_a_formula_stays_text(page):
    assert page(new_markdown_cell(r"$\text{<b>x}$")).mtext.text == "<b>x"


@pytest.mark.parametrize(
    "source",
    [
        "![](red%20die.png)",
        "![](dé.png)",
        "![](UP.PNG)",
        "![](../above.png)",
        '<img src="red die.png" width="40">',
        "![](<attachment:Screen shot.png>)",
        '<img src="attachment:Screen shot.png">',
    ],
)
def test_a_picture_is_embedded(page, source):
    cell = new_markdown_cell(source, attachments={"Screen shot.png": {"image/png": "ZG90"}})
    assert page(cell).img["src"] == IMAGE_DATA_URL


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("![](attachment:lost.png)", "The picture “lost.png” is missing"),
        ("![A map](gone.png)", "The picture “A map” is missing"),
        ("![](marks.csv)", "The picture “marks.csv” is missing"),
        ("![A map](https://example.org/map.png)", "A picture on another site: A map"),
    ],
)
def test_an_unavailable_image_becomes_a_placeholder(page, source, expected):
    document = page(new_markdown_cell(f"Before {source} after"))
    assert not document.img
    assert document.text.startswith(f"Before {expected}")
    assert document.text.endswith("after\n")


def test_a_sound_is_embedded(page):
    document = page(new_markdown_cell('<audio controls><source src="a.wav"></audio>'))
    assert document.source["src"].startswith("data:audio/")


def test_a_plot_keeps_its_size_and_its_description(page):
    details = {"image/png": {"width": 200, "alt": "A <die>"}}
    picture = page(create_display_cell({"image/png": "ZG90\n"}, **details)).img
    assert picture.attrs == {"alt": "A <die>", "src": IMAGE_DATA_URL, "width": "200"}


def test_printed_text_shows_as_in_a_terminal(page):
    streams = [
        ("stdout", "\x1b[31m<red>\x1b[0m\nroll 1"),
        ("stderr", "!"),
        ("stdout", "\rroll 2\n"),
    ]
    outputs = [new_output("stream", name=name, text=text) for name, text in streams]
    document = page(new_code_cell("secret", outputs=outputs))
    assert document.text.strip() == "<red>\nroll 2"
    assert document.select_one(".ansi-red-fg").text == "<red>"


def test_only_a_tagged_cell_shows_its_code(page):
    document = page(new_code_cell("a < 1", metadata={"tags": ["show-code"]}), new_code_cell("b"))
    assert document.text.strip() == "a < 1"


def test_an_unclosed_tag_does_not_enclose_the_next_cell(page):
    document = page(new_markdown_cell("<div><b>open"), new_markdown_cell("Next"))
    assert document.find("p", string="Next").parent is document


def test_a_figure_for_an_extension_asks_for_a_kernel(page):
    assert page(create_display_cell({"application/vnd.plotly.v1+json": {}})).rendered.needs_kernel


def test_prose_and_the_books_views_need_no_more_styles(page):
    view = create_display_cell({"text/html": '<div class="rb">$x$ <img src="a"></div>'})
    document = page(new_markdown_cell("# Title\n`code`"), view)
    assert not document.rendered.has_foreign_content
    assert document.select(".output > .rb > img")


@pytest.mark.parametrize(
    ("row", "expected_formulas"),
    [
        ("| $P(H|C)$ | 0.4 |", ["P(H|C)"]),
        ("|$|x|$|$ P(A | B) $|", ["|x|", " P(A | B) "]),
        ("| $5 | $P(H|C)$ |", ["P(H|C)"]),
        ("| Cost ($) | Gain ($) |", []),
        ("|$5|$10|", []),
    ],
)
def test_a_bar_in_a_formula_does_not_split_a_table_cell(page, row, expected_formulas):
    document = page(new_markdown_cell(f"Odds:\n\n{row}\n|---|--:|\n{row}\n\nAfter."))
    for cells in (document.select("th"), document.select("td")):
        assert len(cells) == 2
        formulas = [math["alttext"] for cell in cells for math in cell.select("math")]
        assert formulas == expected_formulas
