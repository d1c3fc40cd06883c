"""DOM operations that selectolax lacks."""

from collections.abc import Container

from selectolax.lexbor import LexborNode


def find_text_nodes(element: LexborNode, excluded_tags: Container[str]) -> list[LexborNode]:
    """Return the text nodes in `element`, except those inside `excluded_tags`."""
    nodes = []
    for child in element.iter(include_text=True):
        if child.is_text_node:
            nodes.append(child)
        elif child.tag not in excluded_tags:
            nodes += find_text_nodes(child, excluded_tags)
    return nodes


def replace_with_html(node: LexborNode, html: str) -> None:
    wrapper = node.parser.create_node("span")
    wrapper.inner_html = str(html)
    node.replace_with(wrapper, move=True)
    wrapper.unwrap()
