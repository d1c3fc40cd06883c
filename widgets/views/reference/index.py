"""The index of all actions, filtered and sorted."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Literal

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.catalogue.schema import About, Action
from rulebook.engine.controls import Pick
from rulebook.text import format_count, format_number
from widgets.views.forms import Form
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.switches import get_changed_switches

ANY = "any"
_SORTS = {"kind": "Kind", "name": "Name", "cost": "Least cost", "dearest": "Most cost"}


class IndexLink(Link):
    """`view` has the fields `game`, `kind`, `cost` and `sort`. Kinds and costs name their game.

    `switched` holds, by game, the rulings that differ from the book's.
    """

    kind: Literal["index"] = "index"
    view: dict[str, str]
    switched: dict[str, dict[str, str]] = {}  # noqa: RUF012 - pydantic copies it.


def respond(book: Book, link: IndexLink, request: Request) -> Reply:
    changed = {
        game_id: get_changed_switches(
            game, link.switched.get(game_id, {}) | request.get_fields(f"ruling.{game_id}")
        )
        for game_id, game in book.games.items()
    }
    actions_by_game = {
        game_id: game.list_actions(changed[game_id]) for game_id, game in book.games.items()
    }
    form = _read_form(book, actions_by_game, link, request)
    view = {name: str(value) for name, value in form.values.items()}
    actions = [
        action
        for each in actions_by_game.values()
        for action in each
        if _matches_filters(action, view)
    ]
    new_link = IndexLink(
        book=book.digest, view=view, switched={g: c for g, c in changed.items() if c}
    )
    is_filtered = len(actions) < len(book.actions())
    count_text = f"{len(actions)} of " * is_filtered + format_count(len(book.actions()), "action")
    html = render(
        "reference/index.html",
        book=book,
        form=form,
        switched={g: c for g, c in changed.items() if view["game"] in (ANY, g)},
        groups=_group_actions(book, actions, view["sort"]),
        by_name=view["sort"] == "name",
        tally=count_text,
        filtered=is_filtered,
        state=new_link.pack(),
    )
    return Reply(html, " ".join(form.errors) or count_text, new_link, tuple(actions))


def _read_form(
    book: Book, actions_by_game: Mapping[str, list[Action]], link: IndexLink, request: Request
) -> Form:
    raw_values = {**link.view, **request.get_fields("view")}
    if request.verb == "all":
        raw_values |= dict.fromkeys(("game", "kind", "cost"), ANY)
    game_id = str(raw_values.get("game", ANY))
    if game_id != link.view.get("game", ANY):
        raw_values |= {"kind": ANY, "cost": ANY}  # These belong to the previous game.
    elif game_id == ANY:
        chosen = (str(raw_values.get(name, ANY)).partition("/")[0] for name in ("kind", "cost"))
        raw_values["game"] = game_id = next((name for name in chosen if name in book.games), ANY)
    abouts = {key: game.data.about for key, game in book.games.items()}
    names = {key: about.name for key, about in abouts.items()}
    offered = {game_id: abouts[game_id]} if game_id in abouts else abouts
    controls = [
        _create_filter("game", "Game", names),
        _create_filter("kind", "Kind", _merge_game_options(offered, lambda key: abouts[key].kinds)),
        _create_filter(
            "cost",
            "Cost",
            _merge_game_options(
                offered, lambda key: _build_cost_options(abouts[key], actions_by_game[key])
            ),
        ),
        Pick("Sort by", "", _SORTS, name="sort", default="kind"),
    ]
    return Form("view", controls, raw_values)


def _create_filter(name: str, label: str, options: Mapping[str, str]) -> Pick:
    return Pick(label, "", {ANY: f"Any {name}", **options}, name=name, default=ANY)


def _merge_game_options(
    abouts: Mapping[str, About], get_options: Callable[[str], Mapping[str, str]]
) -> dict[str, str]:
    return {
        f"{game_id}/{key}": f"{about.name}: {label}" if len(abouts) > 1 else label
        for game_id, about in abouts.items()
        for key, label in get_options(game_id).items()
    }


def _build_cost_options(about: About, actions: list[Action]) -> dict[str, str]:
    """Return a label for each price as an upper bound.

    It is a number if the game has a `cost_fact`, and otherwise the commonest cost text.
    """
    options: dict[str, str] = {}
    for price in sorted({action.price for action in actions}):
        if about.cost_fact:
            amount = format_count(price, about.cost_fact.removesuffix("s"))
        else:
            costs = [action.cost for action in actions if action.price == price]
            amount = max(costs, key=costs.count)
        options[format_number(price)] = f"{amount} or less" if options else amount
    return options


def _matches_filters(action: Action, view: Mapping[str, str]) -> bool:
    game_id, _, max_price = view["cost"].partition("/")
    return (
        view["game"] in (ANY, action.game)
        and view["kind"] in (ANY, f"{action.game}/{action.kind}")
        and (game_id == ANY or (game_id == action.game and action.price <= float(max_price)))
    )


def _group_actions(book: Book, actions: Iterable[Action], sort: str) -> dict[str, list[Action]]:
    """Sort `actions` and group them by heading. Costs are compared only within a game."""
    game_ids = list(book.games)

    def get_heading(action: Action) -> str:
        about = book.get_game(action.game).data.about
        by_sort = {
            "name": action.name[:1].upper(),
            "kind": f"{about.name} · {about.kinds[action.kind]}",
        }
        return by_sort.get(sort, about.name)

    def get_sort_key(action: Action) -> tuple[int, float]:
        kinds = list(book.get_game(action.game).data.about.kinds)
        by_sort = {"kind": kinds.index(action.kind), "cost": action.price, "dearest": -action.price}
        return (game_ids.index(action.game), by_sort[sort]) if sort in by_sort else (0, 0)

    ordered = sorted(actions, key=lambda action: (get_sort_key(action), action.name.casefold()))
    return {title: list(group) for title, group in groupby(ordered, get_heading)}
