"""The `effect` sentence of each action, built from its entry and the game's tables."""

from collections.abc import Mapping

from rulebook.authoring import Action, format_count, format_list, format_number, format_signed
from rulebook.games.gempunks import entries
from rulebook.games.gempunks.data import Gempunks

_TEXTS_BY_RULE = {
    "stop-drop-and-roll": "End the on-fire condition of every creature and object in your reach.",
    "talk": "Converse freely on your own turn, unless you are interrupted or concentrating.",
    "drop-item": "Let go of any number of the things in your hands.",
    "deep-inhalation": "Reset your rounds of breath to their maximum.",
    "draw-item": "Take in hand items that you wear, or that lie loose within your reach.",
    "delay": "Save your standard action, your move action or both for a turn right after any "
    "creature’s; they are lost at your next turn, and rivals roll 1d6 + Agility for order.",
    "ready": "Name 1 standard, move or lesser action, and interrupt any event with it before "
    "your next turn.",
    "concentrate": "Spend the turn unable to talk, with no effect but what another rule gives it.",
}
_PATIENT_TEXTS = {"creature": "non-Machine creature", "machine": "Machine"}


def format_effect(action: Action, data: Gempunks, rulings: Mapping[str, str]) -> str | None:
    return (
        _TEXTS_BY_RULE.get(action.rule)
        or _format_attack(action, data, rulings)
        or _format_movement(action, data)
        or _format_perception(action)
        or _format_handling(action, data)
    )


def _format_attack(action: Action, data: Gempunks, rulings: Mapping[str, str]) -> str | None:
    if not isinstance(action, entries.AttackAction):
        return None
    weight = "heavy" if action.heavy else "non-heavy"
    attack = f"{weight} attack"
    match action:
        case entries.RangedGuard():
            return _format_guard(action, f"a {action.cone}° cone", f"{weight} ranged attack")
        case entries.MeleeGuard():
            return _format_guard(action, "a circle of your reach + speed", f"{weight} melee attack")
        case entries.MultiAttack():
            return (
                f"Make {format_count(action.attacks, attack)}, +1 per extra weapon wielded; "
                "a Hero may spread them through the turn."
            )
        case entries.CutOut():
            return (
                f"Make 1 {attack} at {format_signed(action.melee)} in melee or "
                f"{format_signed(action.ranged)} at range; a wound also knocks out 1 implanted "
                "item of a type that you name."
            )
        case entries.TieUp():
            return (
                "With rope or chain, make 1 unarmed attack on a grappled foe’s GD; if it would "
                "wound, they are paralyzed until a Legerdemain check reaches your Items check "
                f"{format_signed(action.escape_margin)}."
            )
        case entries.AttackAction(rule="rush"):
            return f"Move up to one of your speeds, then make 1 {attack}."
        case entries.AttackAction(heavy=True) if rulings["heavy"] == "damage":
            bonus = format_signed(data.tables.heavy_damage)
            return f"Make 1 {attack} with any weapon; one that is not heavy deals {bonus} damage."
        case entries.AttackAction(heavy=True):
            return f"Make 1 {attack} with any weapon; one that is not heavy gains nothing by it."
    return f"Make 1 {attack}."


def _format_guard(guard: entries.Guard, area: str, attack: str) -> str:
    return (
        f"Until your next turn, watch {area} (Perception {format_signed(guard.inside)} inside, "
        f"{format_signed(guard.outside)} outside), and make up to "
        f"{format_count(guard.attacks, attack)}, +1 per extra weapon, on those whom you notice "
        f"taking a standard action or moving {format_number(guard.first_meters)} m, "
        f"then each 1/{guard.shares} of their speed."
    )


def _format_movement(action: Action, data: Gempunks) -> str | None:
    tables = data.tables
    prone_effects = (
        f"{format_signed(tables.penalties.prone_melee)} to your melee attacks, "
        f"1/{tables.prone_divisor} of your speed, and cover against shots"
    )
    match action:
        case entries.Sneak():
            return (
                f"Move up to 1/{action.divisor} of a speed, with "
                f"{format_signed(action.stealth)} Stealth until your next turn."
            )
        case entries.Cower():
            return (
                f"Get {format_signed(action.stealth)} Stealth until your next turn; until you act, "
                f"shots from {format_number(action.safe_from)} m or more miss, and total cover "
                "must be shot through."
            )
        case Action(rule="move"):
            return (
                f"Travel up to one of your speeds, or run {tables.run_multiplier} × as far in "
                f"a straight line at {format_signed(tables.penalties.running_stealth)} Stealth."
            )
        case Action(rule="stand-up"):
            return f"Get up, which ends being prone: {prone_effects}."
        case Action(rule="lie-down"):
            return f"Go prone: {prone_effects}."
    return None


def _format_perception(action: Action) -> str | None:
    match action:
        case entries.Aim():
            return (
                f"Get {format_signed(action.light)} Accuracy on your next attack this turn, or "
                f"{format_signed(action.heavy)} if it is heavy; aiming twice adds nothing."
            )
        case entries.PayAttention():
            return f"Your Perception is {format_signed(action.perception)} until your next turn."
        case entries.Search():
            return (
                f"Find all that is {format_list(action.finds, 'or')} hidden in a {action.cone}° "
                f"cone, {format_number(action.length)} m long."
            )
        case entries.TactileSearch():
            return (
                f"Find all that is {format_list(action.finds, 'or')} hidden in "
                f"{format_number(action.square_meters)} m² within reach."
            )
        case entries.FoilSearch():
            return (
                f"A search misses what you choose within reach if your Legerdemain check ÷ "
                f"{action.divisor} reaches their Perception; for 1 round, the result "
                f"{format_signed(action.later)} meets later searches."
            )
        case entries.PlugEars():
            return (
                f"Hear only 1/{action.divisor} as far, for as long as you give it "
                f"{format_count(action.hands, 'hand')}."
            )
    return None


def _format_handling(action: Action, data: Gempunks) -> str | None:
    match action:
        case entries.Mending():
            terrain = f"{format_number(action.section)} × {format_number(action.section)} m terrain"
            texts = _PATIENT_TEXTS | {"terrain": f"{terrain} section"}
            patients = format_list((texts.get(key, key) for key in action.treats), "or")
            return (
                f"Once per {action.every} of these actions, a DC {action.dc} "
                f"{action.skill.title()} check heals {format_count(action.heals, 'wound')} "
                f"of one {patients} in reach."
            )
        case entries.Door():
            limit = "under" if action.under else "up to"
            pushing = f" if you pull, or {action.push} × if you push" * (action.push != action.pull)
            return (
                f"Open or shut a door of {limit} {action.pull} × your carrying capacity "
                f"({format_number(data.tables.compute_capacity(0))} kg at Muscle 0){pushing}."
            )
        case entries.Catch():
            return (
                f"If a throw to you hits AD {action.throw_defense}, catch the object on a "
                f"DC {action.dc} Agility check."
            )
        case entries.Grab():
            return f"As you are about to fall, hold the edge on a DC {action.dc} Agility check."
    return None
