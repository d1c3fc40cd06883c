"""Replaces the stock options of a link's switches, and of its form, with a house's."""

from typing import Any

from rulebook.book.book import Book
from rulebook.book.links import Link
from widgets.views.messages import Request


def apply_house_rulings(
    book: Book, link: Link, request: Request
) -> tuple[Link, Request, list[str]]:
    """Return `link` and `request` with the house's option for each switch at its stock default.

    The third value names the house's rulings for which the link keeps an option of its own.
    """
    content, fields = link.model_dump(), dict(request.fields)
    retained_names: dict[str, None] = {}
    for prefix, state in _find_states(content).items():
        subject = state.get("action") or state.get("scene") or state["game"]
        game = book.games.get(subject.partition("/")[0])
        if game is None or game.data.house is None:
            continue
        for name, ruling in game.data.rulings.items():
            if not ruling.chosen_by_house:
                continue
            stock_option = game.data.house.stock.rulings[name].default
            option = state["rulings"].get(name, ruling.default)
            if option == stock_option:
                state["rulings"][name] = ruling.default
                if fields.get(f"{prefix}.{name}") == stock_option:
                    fields[f"{prefix}.{name}"] = str(ruling.default)
            elif option != ruling.default:
                retained_names[ruling.name] = None
    changed_request = request.model_copy(update={"fields": fields})
    return link.from_content(content), changed_request, list(retained_names)


def _find_states(content: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return the parts of a link's `content` that hold `rulings`, by the prefix of their fields."""
    if "sides" in content:
        return {f"ruling.{index}": side for index, side in enumerate(content["sides"])}
    state = content.get("around") or content
    return {"ruling": state} if "rulings" in state else {}
