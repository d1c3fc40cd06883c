"""Reduces a view's reply to the JSON values that the fixtures of a release record."""

import json
import re

from bs4 import BeautifulSoup

RESULT_CODE = re.compile(r"RB(?:-[0-9A-Z]{4,})+")


def get_text(reply):
    words = BeautifulSoup(reply.html, "html.parser").get_text(" ").split()
    return " ".join([*reply.notices, *words])


def summarize_reply(reply):
    """Fractions become strings and tuples become lists, as in a fixture file."""
    if reply.projected:
        return {"projected": summarize_reply(reply.projected)}
    return json.loads(json.dumps(_summarize_view(reply), default=str))


def _summarize_view(reply):
    value, text = reply.value, get_text(reply)
    match reply.link.kind:
        case "roll":
            return {"dice": value.dice, "outcome": value.outcome, "facts": dict(value.facts)}
        case "fight" | "my-turn":
            return _summarize_fight(value)
        case "clocks":
            return {game: _summarize_fight(fight) for game, fight in value.items()}
        case "course":
            return {"marks": value, "result_codes": RESULT_CODE.findall(text)}
        case "exercises" | "worksheet":
            return {
                "questions": [_summarize_exercise(exercise) for exercise in value],
                "score": re.findall(r"\d+ of \d+ right", text),
                "result_codes": RESULT_CODE.findall(text),
            }
        case "sample":
            return {"roll_count": value.rolls, "counts": value.counts}
        case "index":
            return {"actions": [action.id for action in value]}
        case "aid":
            return {"game": reply.link.game, "switched": reply.link.switched}
        case "booklet":
            return {"paths": reply.link.paths}
        case "predict":
            return {"value": value, "guesses": _get_input_value(reply, "guess")}
        case _:
            return {"value": value}


def _summarize_fight(fight):
    return {
        "cast": [fighter.name for fighter in fight.cast],
        "moves": [
            f"{entry.actor}: {entry.move.id} {list(entry.resolution.dice)} "
            f"-> {entry.resolution.outcome}"
            for entry in fight.log
        ],
        "actor": fight.actor,
        "winner": fight.winner,
    }


def _summarize_exercise(exercise):
    return {
        name: getattr(exercise, name) for name in ("kind", "about", "question", "options", "key")
    }


def _get_input_value(reply, name):
    return BeautifulSoup(reply.html, "html.parser").select_one(f'[name="{name}"]')["value"]
