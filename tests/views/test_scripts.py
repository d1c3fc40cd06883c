import re

import pytest

from widgets.views.scripts import bundle_module

TOP_LEVEL_NAME = re.compile(r"^(?:export )?(?:async )?(?:const|let|class|function) (\w+)", re.M)


@pytest.mark.parametrize("name", ["panel.js", "kernel.js"])
def test_a_bundle_imports_nothing_and_declares_each_name_once(name):
    script = bundle_module(name)
    names = TOP_LEVEL_NAME.findall(script)
    assert "Panel" in names
    assert len(names) == len(set(names))
    assert not re.search(r"^import ", script, re.M)
