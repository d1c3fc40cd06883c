"""Serializes results for JSON. A probability is a fraction string, so that it stays exact."""

from collections.abc import Mapping
from fractions import Fraction

from rulebook.catalogue.schema import Action
from rulebook.engine.controls import Control
from rulebook.engine.results import Choice, Fact, Odds, Resolution


def serialize_action(
    entry: Action, controls: Mapping[str, Control] | None = None
) -> dict[str, object]:
    content: dict[str, object] = {
        "id": entry.id,
        "name": entry.name,
        "game": entry.game,
        "kind": entry.kind,
        "cost": entry.cost,
        "summary": entry.summary,
        "effect": entry.effect,
    }
    if controls is not None:
        content["inputs"] = {
            name: {"label": c.label, "help": c.help, "default": c.default, "allowed": c.allowed}
            for name, c in controls.items()
        }
    return content


def serialize_resolution(result: Resolution) -> dict[str, object]:
    return {
        "action": result.action,
        "inputs": dict(result.inputs),
        "outcome": result.outcome,
        "text": result.text,
        "facts": dict(result.facts),
        "dice": result.dice,
        "rolls": [
            {"label": r.label, "die": str(r.die), "faces": r.face_labels} for r in result.rolls
        ],
        "steps": [
            {"text": s.text, "basis": s.basis, "ruling": s.ruling, "companion": s.companion}
            for s in result.steps
        ],
        "choices": result.choices,
        "pending": result.pending and _serialize_choice(result.pending),
    }


def serialize_odds(odds: Odds) -> dict[str, object]:
    return {
        "action": odds.action,
        "outcomes": {outcome: str(chance) for outcome, chance in odds.outcomes.items()},
        "facts": {name: _serialize_chances(chances) for name, chances in odds.facts.items()},
        "offers": {option: str(chance) for option, chance in odds.offers.items()},
        "cutoff": str(odds.cutoff),
        **({"assumption": odds.assumption} if odds.assumption else {}),
    }


def _serialize_chances(chances: Mapping[Fact, Fraction]) -> dict[Fact, str]:
    return {value: str(chance) for value, chance in chances.items()}


def _serialize_choice(choice: Choice) -> dict[str, object]:
    options = [{"id": o.id, "label": o.label, "closed": o.closed} for o in choice.options]
    return {"who": choice.who, "prompt": choice.prompt, "options": options}
