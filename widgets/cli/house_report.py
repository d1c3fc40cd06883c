"""Reports the changes of a house file for the terminal."""

from rulebook.book.book import Book
from rulebook.catalogue.house_changes import HouseRules
from rulebook.text import format_count
lazy from rulebook.teaching.challenges.challenge import get_challenges


def format_changes(rules: HouseRules, heading: str) -> str:
    return "\n".join([heading, *(f"  {change.subject}. {change.text}" for change in rules.changes)])


def serialize_changes(rules: HouseRules) -> dict[str, object]:
    changes = [
        {"at": ".".join(map(str, c.key_path)), "subject": c.subject, "text": c.text, "new": c.new}
        for c in rules.changes
    ]
    return {"name": rules.name, "changes": changes}


def build_report(book: Book) -> tuple[dict[str, object], str]:
    """Return the output of `rulebook check` for a valid file, as JSON data and as text."""
    assert book.house
    games = {v.id: (v.data.about.name, v.data.house) for v in book.games.values() if v.data.house}
    changes = format_count(sum(len(rules.changes) for _, rules in games.values()), "change")
    blocks = [format_changes(rules, game) for game, rules in games.values()]
    content: dict[str, object] = {
        "name": book.house.name,
        "digest": book.digest,
        "warnings": book.house.warnings,
        "games": {game: serialize_changes(rules)["changes"] for game, (_, rules) in games.items()},
    }
    challenges = (challenge for game in games for challenge in get_challenges(book, game).values())
    unmet = content["unmet_challenges"] = {
        challenge.id: challenge.error for challenge in challenges if challenge.error
    }
    if unmet:
        lines = (f"  {name}. {error}" for name, error in unmet.items())
        blocks.append("\n".join(["Challenges that cannot be met under these rules", *lines]))
    return content, "\n\n".join([f"{book.house.name}: no faults, and {changes}.", *blocks])
