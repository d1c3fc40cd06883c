"""The `rulebook` command. Modules that only some subcommands need are imported lazily."""

import argparse
import json
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from rulebook import __version__
from rulebook.api import HOUSE_ENV_VAR, activate_book, activate_games, load, load_stock
from rulebook.book.book import Book
from rulebook.catalogue.schema import Action
from rulebook.engine.notation.tokens import looks_like_dice
from rulebook.errors import InputError, RulebookError, UnknownNameError, look_up
from rulebook.text import quote_value
from widgets.cli import json_output, text_output
lazy from widgets.cli import house_report
lazy from widgets.cli.game_report import build_game_report
lazy from widgets.cli.new_game import create_game
lazy from widgets.cli.simulate import Simulation, build_comparison_report, build_report
lazy from widgets.export.command import export_book
lazy from widgets.rooms.stores.selection import create_store
lazy from widgets.server import options
lazy from widgets.server.app import serve_book
lazy from widgets.site_games import activate_site_games
lazy from widgets.validated_houses import load_validated_house

EXIT_REFUSED = 2


def main(argv: Sequence[str] | None = None) -> int:
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    parser = _build_parser()
    # Inputs may also follow options, where argparse does not collect them as positionals.
    args, extra_args = parser.parse_known_args(argv)
    if extra_args and ("inputs" not in args or any(word.startswith("-") for word in extra_args)):
        parser.error(f"unrecognized arguments: {' '.join(extra_args)}")
    args.inputs = [*getattr(args, "inputs", []), *extra_args]
    if args.run is _run_check and Path(args.house).is_dir():
        args.run, args.directory, args.house = _run_game_check, args.house, None
    try:
        with activate_games(args.game):
            book = _load_book(args.house, revalidate=args.run is _run_check)
            with activate_book(book):
                args.run(book, args)
        sys.stdout.flush()
    except RulebookError as error:
        _print_error(str(error))
        return EXIT_REFUSED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:  # For example, a full disk.
        _print_error(str(error))
        return EXIT_REFUSED
    return 0


def _load_book(house: str | None, *, revalidate: bool) -> Book:
    if house is None and not os.environ.get(HOUSE_ENV_VAR):
        return load()
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        book = load(house) if revalidate else load_validated_house(house)
    for warning in book.house.warnings if book.house else ():
        _print_error(f"warning: {warning}")
    return book


def _print_error(text: str) -> None:
    print(f"rulebook: {text}", file=sys.stderr)


def _run_list(book: Book, args: argparse.Namespace) -> None:
    is_dice = args.subject and args.subject not in book.games and looks_like_dice(args.subject)
    if args.subject and ("/" in args.subject or is_dice):
        action, controls = (
            book.get_action_with_rulings(args.subject, _parse_pairs(args.ruling)),
            book.inputs(args.subject),
        )
        _print_with_house_rules(
            book,
            args,
            action.id,
            json_output.serialize_action(action, controls),
            text_output.format_action(action, controls),
        )
    else:
        actions = _list_actions(book, args.subject, _parse_pairs(args.ruling))
        _print_output(
            args,
            [json_output.serialize_action(action) for action in actions],
            text_output.format_actions(actions),
        )


def _list_actions(book: Book, game_id: str | None, rulings: dict[str, str]) -> list[Action]:
    """Return the actions, with each of `rulings` applied to the game that defines it."""
    games = [book.get_game(game_id)] if game_id else list(book.games.values())
    for name in rulings:
        look_up("switchable ruling", name, {s: v for v in games for s in v.switches})
    return [
        action
        for game in games
        for action in game.list_actions({n: rulings[n] for n in game.switches if n in rulings})
    ]


def _run_roll(book: Book, args: argparse.Namespace) -> None:
    inputs = _parse_pairs(args.inputs)
    for name in inputs.keys() - book.inputs(args.action).keys():
        raise UnknownNameError("input", name, book.inputs(args.action))
    result = book.roll(
        args.action,
        dice=args.dice,
        seed=args.seed,
        choices=args.choose,
        rulings=_parse_pairs(args.ruling),
        **inputs,
    )
    _print_with_house_rules(
        book,
        args,
        args.action,
        json_output.serialize_resolution(result),
        text_output.format_resolution(book, result),
    )


def _run_odds(book: Book, args: argparse.Namespace) -> None:
    setup = book.set_up(args.action, _parse_pairs(args.inputs), _parse_pairs(args.ruling))
    odds = setup.compute_odds(tuple(args.choose))
    if args.csv:
        if args.json:
            raise InputError("csv", "Give either --csv or --json, not both.")
        print(text_output.format_odds_csv(odds))
        return
    text = text_output.format_odds(odds, is_complete=args.all)
    _print_with_house_rules(book, args, args.action, json_output.serialize_odds(odds), text)


def _run_search(book: Book, args: argparse.Namespace) -> None:
    query = " ".join(args.inputs)
    hits = book.search(query)
    _print_output(args, [asdict(hit) for hit in hits], text_output.format_hits(book, query, hits))


def _run_simulate(book: Book, args: argparse.Namespace) -> None:
    rulings = _parse_pairs(args.ruling)
    simulation = Simulation.parse(args.scene, rulings, args.times, args.seed, args.level)
    if args.compare is None:
        report = build_report(simulation, book)
    elif args.compare:
        report = build_comparison_report(
            simulation, book, _load_book(args.compare, revalidate=False)
        )
    elif book.house:
        report = build_comparison_report(simulation, load_stock(), book)
    else:
        raise InputError("compare", "--compare needs a house file, as in --compare table.yaml.")
    _print_output(args, *report)


def _run_check(book: Book, args: argparse.Namespace) -> None:
    _print_output(args, *house_report.build_report(book))


def _run_game_check(book: Book, args: argparse.Namespace) -> None:
    _print_output(args, *build_game_report(args.directory))


def _run_new(book: Book, args: argparse.Namespace) -> None:
    print(create_game(book, args.directory, with_fight=args.fight))


def _run_export(book: Book, args: argparse.Namespace) -> None:
    chapter_directory = (
        None if args.chapters is None else options.parse_chapter_directory(args.chapters)
    )
    output_directory, title = (
        Path(args.output_directory).expanduser(),
        options.parse_title(args.title),
    )
    with activate_site_games(book, args.only, chapter_directory) as site_book:
        export_book(site_book, output_directory, chapter_directory, title)


def _run_serve(book: Book, args: argparse.Namespace) -> None:
    server_options = options.ServerOptions(
        host=options.parse_host(args.host),
        port=options.parse_integer("--port", args.port, 0, 65535),
        base_url=options.parse_base_url(args.base_url),
        chapters=None if args.chapters is None else options.parse_chapter_directory(args.chapters),
        live_kernels=options.parse_integer("--live-kernels", args.live_kernels, 0, 1000),
        idle_seconds=options.parse_integer("--idle-seconds", args.idle_seconds, 1, 86400),
        run_seconds=options.parse_integer("--run-seconds", args.run_seconds, 1, 3600),
        warm=not args.no_warm,
        browser=not args.no_browser,
        room_store=None if args.no_rooms else create_store(args.room_store),
        title=options.parse_title(args.title),
    )
    # If it can, jsonschema builds a parser for IRIs, which takes 1.5 s. Nothing here checks one.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    with activate_site_games(book, args.only, server_options.chapters) as site_book:
        serve_book(site_book, server_options, server_options.open_sockets())


def _print_with_house_rules(
    book: Book, args: argparse.Namespace, action: str, content: dict[str, object], text: str
) -> None:
    """Print `content` or `text`, with any house rules of the game of `action`."""
    if rules := book.get_game(book.action(action).game).data.house:
        content = {**content, "house": house_report.serialize_changes(rules)}
        text += "\n\n" + house_report.format_changes(rules, f"House rules of {rules.name}:")
    _print_output(args, content, text)


def _print_output(args: argparse.Namespace, content: object, text: str) -> None:
    print(json.dumps(content, indent=2) if args.json else text)


def _parse_pairs(arguments: Iterable[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        if not equals:
            raise InputError(
                name,
                f"Write {quote_value(argument)} as name=value, such as prowess=4. "
                'Dice with spaces go in quotes, as in "2d6 + 3".',
            )
        if name in pairs:
            raise InputError(name, f"{quote_value(name)} is given twice.")
        pairs[name] = value
    return pairs


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("rulebook", description="A rulebook in which every rule runs.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    json_options = argparse.ArgumentParser(add_help=False)
    json_options.add_argument("--json", action="store_true", help="print JSON")
    ruling_options = argparse.ArgumentParser(add_help=False, parents=[json_options])
    ruling_options.add_argument(
        "--ruling", action="append", default=[], metavar="NAME=OPTION", help="switch a ruling"
    )
    action_options = argparse.ArgumentParser(add_help=False, parents=[ruling_options])
    action_options.add_argument("action", help="an id from `rulebook list`, or dice such as 4d6kh3")
    action_options.add_argument(
        "inputs", nargs="*", metavar="name=value", help="see: rulebook list ACTION"
    )

    listing = commands.add_parser(
        "list", parents=[ruling_options], help="list actions, or one's inputs"
    )
    listing.add_argument("subject", nargs="?", metavar="GAME|ACTION")
    listing.set_defaults(run=_run_list)

    roll = commands.add_parser("roll", parents=[action_options], help="resolve an action")
    roll.add_argument("--seed", help="a whole number that fixes the dice")
    roll.add_argument("--dice", help="your own faces, in the order asked, such as 0,3,7,9")
    roll.add_argument(
        "--choose", action="append", default=[], metavar="OPTION", help="answer the next choice"
    )
    roll.set_defaults(run=_run_roll)

    odds = commands.add_parser("odds", parents=[action_options], help="an action's exact odds")
    odds.add_argument(
        "--choose", action="append", default=[], metavar="OPTION", help="assume this next choice"
    )
    odds.add_argument("--all", action="store_true", help="list every value, with its fraction")
    odds.add_argument("--csv", action="store_true", help="print every value as CSV")
    odds.set_defaults(run=_run_odds)

    search = commands.add_parser("search", parents=[json_options], help="find actions and terms")
    search.add_argument("inputs", nargs="+", metavar="WORD", help="a name or an everyday word")
    search.set_defaults(run=_run_search)

    simulate = commands.add_parser("simulate", parents=[json_options], help="play a scene out")
    simulate.add_argument("scene", help="a scene's id: GAME/SCENE")
    simulate.add_argument("--times", default="1000", help="how many fights (default: 1000)")
    simulate.add_argument("--seed", help="a whole number that fixes the dice")
    simulate.add_argument(
        "--ruling", action="append", default=[], metavar="NAME=OPTION", help="switch a ruling"
    )
    simulate.add_argument("--level", default="normal", help="easy, normal (default) or hard")
    simulate.add_argument(
        "--compare",
        nargs="?",
        const="",
        metavar="FILE",
        help="compare the fights before and after this house file (default: that of --house)",
    )
    simulate.set_defaults(run=_run_simulate)

    serve = commands.add_parser("serve", help="open the book as a site")
    for option, metavar, default, help_text in (
        ("--host", "ADDRESS", "127.0.0.1", "0.0.0.0 lets a class in"),
        ("--port", "N", "8866", "0 takes any free port"),
        ("--base-url", "PATH", "/", "the path that the book is served under"),
        ("--live-kernels", "N", "20", "how many tabs may have a live chapter open"),
        ("--idle-seconds", "N", "900", "how long an unused live chapter keeps its kernel"),
        ("--run-seconds", "N", "60", "how long a chapter may take to run"),
    ):
        serve.add_argument(
            option, metavar=metavar, default=default, help=f"{help_text} (default: {default})"
        )
    serve.add_argument("--chapters", metavar="DIR", help="add this folder's notebooks to the book")
    serve.add_argument(
        "--no-warm", action="store_true", help="run a chapter only once it is opened"
    )
    room_options = serve.add_mutually_exclusive_group()
    room_options.add_argument(
        "--room-store",
        metavar="PATH|URL",
        help="a SQLite file or a redis:// URL (default: a file in your data directory)",
    )
    room_options.add_argument("--no-rooms", action="store_true", help="turn rooms off")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.set_defaults(run=_run_serve)

    export = commands.add_parser("export", help="write the book as a site for any static host")
    export.add_argument(
        "output_directory", metavar="DIR", help="a new folder, or that of an earlier export"
    )
    export.add_argument("--chapters", metavar="DIR", help="add this folder's notebooks to the book")
    export.set_defaults(run=_run_export)
    for command in (serve, export):
        command.add_argument("--title", metavar="TEXT", help="the title of the site")
        command.add_argument(
            "--only",
            action="append",
            default=[],
            metavar="GAME",
            help="include only this game (repeatable)",
        )

    for command in commands.choices.values():
        command.add_argument("--house", metavar="FILE", help="play by this house file")
    check = commands.add_parser(
        "check", parents=[json_options], help="list the faults of a house file or a game directory"
    )
    check.add_argument("house", metavar="FILE|DIR")
    check.set_defaults(run=_run_check)
    new = commands.add_parser("new", help="write a small working game to edit")
    new.add_argument(
        "directory", metavar="NAME", help="a new directory, whose name is the game's id"
    )
    new.add_argument("--fight", action="store_true", help="include a fight, in rules.py")
    new.set_defaults(run=_run_new, house=None)
    for command in commands.choices.values():
        command.add_argument(
            "--game", action="append", default=[], metavar="DIR", help="add this game directory"
        )
    return parser


if __name__ == "__main__":
    sys.exit(main())
