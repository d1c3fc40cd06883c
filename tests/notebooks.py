"""A pytest plugin that makes nbval run all notebooks in one kernel.

Starting a kernel and importing the book takes several times as long as a chapter's cells.
"""

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

KERNEL_KEY = pytest.StashKey()
RESET_CODE = """
__import__("gc").freeze()  # Otherwise each reset's collection would scan the whole book.
get_ipython().reset(new_session=False)
__import__("os").chdir({directory!r})
"""


class SharedKernelNotebook(IPyNbFile):
    """A notebook that starts with an empty namespace, in its own directory."""

    def setup(self):
        self.kernel = self.config.stash.get(KERNEL_KEY, None)
        if self.kernel and self.kernel.is_alive():
            code = RESET_CODE.format(directory=str(self.path.parent))
            reply = self.kernel.kc.execute_interactive(code, timeout=60)
            assert reply["content"]["status"] == "ok", reply["content"]
        else:
            super().setup()
            self.config.stash[KERNEL_KEY] = self.kernel
            self.config.add_cleanup(super().teardown)

    def teardown(self):
        """Keep the kernel for the next notebook."""


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    collectors = yield
    return [
        SharedKernelNotebook.from_parent(parent, path=file_path)
        if isinstance(collector, IPyNbFile)
        else collector
        for collector in collectors
    ]


def pytest_itemcollected(item):
    """Mark each cell `slow`. Under `-n`, all cells go to one worker, which runs them in order."""
    if isinstance(item, IPyNbCell):
        item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.xdist_group("notebooks"))
