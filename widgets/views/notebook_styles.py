"""The style sheet for notebooks, which isolates views from the host page's CSS.

Every selector gets the specificity of an id, and the first rule reverts all less specific ones.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any
from zlib import crc32

import tinycss2
from markupsafe import Markup

from widgets.views.rendering import build_stylesheet

_RESET = ":where(.rb, .rb *):where(:not(svg, svg *)) { all: revert; }"
_CONDITIONAL_AT_RULES = ("media", "container", "supports")
_PARENTHESIZED = re.compile(r"\([^()]*\)")


def build_full_stylesheet() -> str:
    return "".join(_scope_rules(_parse_rules(), "html", None))


def embed_used_styles(html: Markup) -> Markup:
    """Prepend the CSS rules that `html` uses, scoped so that they affect no other output."""
    classes = {name for names in re.findall(r'class="([^"]*)"', html) for name in names.split()}
    classes.add("rb-still")
    scope = f"rb{crc32(' '.join(sorted(classes)).encode()):x}"
    styles = Markup("".join(_scope_rules(_parse_rules(), f".{scope}", classes)))
    return Markup('<style>{}</style><div class="{} rb-still">{}</div>').format(styles, scope, html)


@cache
def _parse_rules() -> list[Any]:
    css = _RESET + build_stylesheet()
    return list(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True))


def _scope_rules(rules: Iterable[Any], scope: str, classes: set[str] | None) -> Iterator[str]:
    """Yield `rules` limited to `scope`. If `classes` is given, omit those that cannot match."""
    for rule in rules:
        prelude = tinycss2.serialize(rule.prelude)
        if rule.type == "qualified-rule":
            if classes is None or _can_match(prelude, classes):
                selectors = _scope_selectors(scope, rule.prelude)
                yield f"{selectors}{{{tinycss2.serialize(rule.content)}}}"
        elif rule.lower_at_keyword in _CONDITIONAL_AT_RULES:
            inner = tinycss2.parse_rule_list(rule.content, skip_comments=True, skip_whitespace=True)
            if used := "".join(_scope_rules(inner, scope, classes)):
                yield f"@{rule.at_keyword}{prelude}{{{used}}}"
        elif classes is None:
            yield rule.serialize()


def _scope_selectors(scope: str, prelude: list[Any]) -> str:
    """Prefix each selector with `scope`, except those without `.rb`, as for the host's theme."""
    runs = groupby(prelude, lambda token: token == ",")
    selectors = (tinycss2.serialize(tokens).strip() for is_comma, tokens in runs if not is_comma)
    return ",".join(
        f":is({scope},#rb) {selector}" if ".rb" in selector else selector for selector in selectors
    )


def _can_match(selectors: str, classes: set[str]) -> bool:
    """Assume that parenthesized arguments, as in `:is(…)` or `:not(…)`, match."""
    while _PARENTHESIZED.search(selectors):
        selectors = _PARENTHESIZED.sub("", selectors)
    class_lists = (re.findall(r"\.([\w-]+)", selector) for selector in selectors.split(","))
    return any(classes.issuperset(required) for required in class_lists)
