"""Which notebooks can be cached, and which need a live kernel."""

import pytest
from ipywidgets import Widget

import rulebook
from rulebook.api import HOUSE_ENV_VAR
from widgets.execution import chapter_kernel

PRELUDE = """
import ipywidgets, traitlets
from widgets import encounter, panel, use_house
sprint = panel("fatewalker/sprint")
"""


@pytest.fixture
def needs_kernel(monkeypatch):
    monkeypatch.setenv(HOUSE_ENV_VAR, "")

    def run(code, **names):
        Widget.close_all()
        digest = rulebook.load().digest
        exec(PRELUDE + code, names)
        return chapter_kernel.needs_kernel(digest)

    yield run
    Widget.close_all()


@pytest.mark.parametrize(
    "code",
    [
        "",
        "encounter('fatewalker/high-noon')",
        "sprint.prowess = 6; sprint.roll()",
        "sprint.observe(print); sprint.unobserve(print)",
    ],
)
def test_our_own_panels_need_no_kernel(needs_kernel, code):
    assert not needs_kernel(code)


@pytest.mark.parametrize(
    "code",
    [
        "ipywidgets.IntSlider()",
        "ipywidgets.VBox([sprint])",
        "sprint.observe(print, 'result')",
        "sprint.on_msg(print)",
        "traitlets.link((sprint, 'prowess'), (panel('fatewalker/sprint'), 'prowess'))",
        "traitlets.dlink((sprint, 'prowess'), (panel('fatewalker/sprint'), 'prowess'))",
        "ipywidgets.jslink((sprint, 'prowess'), (panel('fatewalker/sprint'), 'prowess'))",
    ],
)
def test_another_widget_or_a_listener_needs_a_kernel(needs_kernel, code):
    assert needs_kernel(code)


def test_a_panel_under_a_house_that_the_site_lacks_needs_a_kernel(needs_kernel, request):
    house = request.config.rootpath / "tests" / "fixtures" / "house-1.yaml"
    assert needs_kernel("use_house(house); panel('fatewalker/sprint')", house=house)
