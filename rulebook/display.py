"""Rich display of values in a notebook."""

from importlib import import_module


class HtmlReprMixin:
    """Adds `_repr_html_`. The view is imported by name, because `rulebook` cannot import it."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(import_module("widgets.views.displays").render_value(self))
