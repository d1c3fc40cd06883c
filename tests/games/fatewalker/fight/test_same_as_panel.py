"""Every action has the same cost, legality and result in a fight as on its panel."""

import pytest

import rulebook
from rulebook import RefusedError
from rulebook.games.fatewalker.entries import Burst, Shot, UnarmedAttack
from tests.games.fatewalker.support import get_pool_sizes, make_faces, roll_action, start_duel
from tests.support import get_closed_reason, get_open_ids

DATA = rulebook.load().get_game("fatewalker").data
FIGHT_ACTION_KEYS = [key for key, action in DATA.actions.items() if not action.left_to_gm]
SKILLS = "agility strength stamina ranged unarmed melee observe search physick"
SHEET = dict.fromkeys(SKILLS.split(), 4) | {"prowess": 8, "focus": 7, "awareness": 9, "speed": 6}
IDLE = {"at": 20, "first_tick": 30}
UNAWARE = {"prowess": 1, "awareness": 1, "agility": 0, "unarmed": 0}
REACT_BEFORE_ROLL = {"reaction-timing": "before-roll"}
CARBINE = {"weapon_ticks": 6, "damage_dice": 4, "damage_points": 2, "damage_tn": 6, "recoil": 3}
PISTOLS = {"weapon_ticks": 5, "damage_dice": 3, "damage_points": 2, "rounds": 8, "offhand": 1}
BOW = {"weapon_ticks": 6, "damage_dice": 3, "damage_points": 3, "damage_tn": 5}


def start_with_idle_foe(**ann):
    return start_duel(SHEET | {"at": 0} | ann, IDLE)


def start_armed(weapon="carbine", drawn=True):
    return start_with_idle_foe(weapon=weapon, drawn=drawn)


def start_running():
    return start_with_idle_foe().apply("begin-movement")


def start_after_shot(weapon="carbine"):
    return start_armed(weapon).apply("shoot", dice=make_faces(0, 8))


def start_grappled():
    """Return a fight in which Ann is prone and held by Bob."""
    fight = start_duel(SHEET | {"first_tick": 2}, {}, rulings=REACT_BEFORE_ROLL).apply("takedown")
    return fight.apply("no-reaction", dice=make_faces(2, 4))


# The fight just before the move, and the panel's inputs for that situation.
SITUATIONS = {
    "begin-movement": (start_with_idle_foe, {"gait": "run"}),
    "stand-up": (lambda: start_with_idle_foe().apply("go-prone"), {}),
    "leap": (start_running, {"run_up": 4}),
    "sprint": (start_with_idle_foe, {"duration": 3}),
    "take-cover": (start_with_idle_foe, {"cover": 90, "distance": 2}),
    "use-skill": (start_with_idle_foe, {"in_combat": True}),
    "pick-up-object": (lambda: start_armed().apply("drop-object"), {"height": "low"}),
    "twin-pistols": (lambda: start_armed("two-pistols"), PISTOLS),
    "disarm": (
        lambda: start_duel(SHEET, {"weapon": "club", "drawn": True}, rulings=REACT_BEFORE_ROLL),
        {},
    ),
    "charge": (lambda: start_duel(SHEET, {"at": 10}, rulings=REACT_BEFORE_ROLL), {"distance": 5}),
    **dict.fromkeys(
        ("drop-object", "toss-object", "place-object", "aim", "basic-aim"), (start_armed, {})
    ),
    **dict.fromkeys(
        ("draw-weapon", "quick-draw"), (lambda: start_armed(drawn=False), {"weapon_size": "large"})
    ),
    **dict.fromkeys(("reload", "quick-reload"), (start_after_shot, {"reload_ticks": 8})),
    **dict.fromkeys(
        ("stop-movement", "change-movement", "continue-movement"), (start_running, {"gait": "run"})
    ),
    **dict.fromkeys(("slip", "sweep"), (start_grappled, {})),
}
ATTACK_FOR = {
    "defensive-throw": "leap-kick",
    "leg-check": "kick",
    "sprawl": "takedown",
    "slip": "hold",
    "grapple": "slip",
    "dodge-missile": "arrow",
    "block-projectile": "arrow",
    "block-weapon": "melee-weapon",
}
REACTIONS = [key for key in FIGHT_ACTION_KEYS if key in DATA.reactions]
ACTIONS = [key for key in FIGHT_ACTION_KEYS if key not in REACTIONS or key in ("grapple", "slip")]


def get_situation(key):
    action = DATA.actions[key]
    if key in SITUATIONS:
        return SITUATIONS[key]
    if isinstance(action, Shot | Burst):
        return start_armed, CARBINE
    if isinstance(action, UnarmedAttack) or key == "unarmed-called-shot":
        return lambda: start_duel(SHEET, rulings=REACT_BEFORE_ROLL), {"distance": 0}
    return start_with_idle_foe, {}


def roll_on_panel(key, inputs, dice):
    controls = rulebook.inputs(f"fatewalker/{key}")
    return roll_action(
        key, dice=dice, **{name: v for name, v in inputs.items() if name in controls}
    )


def apply_until_settled(fight, move, seed, **params):
    """Return the results of `move` and its follow-ups, with every reaction declined."""
    fight = fight.apply(move, seed=seed, **params)
    results = [fight.result]
    while not fight.settled:
        fight = fight.apply("no-reaction", seed=seed + len(results))
        results.append(fight.result)
    return results


def assert_same(results, panel, ignored=()):
    facts = {name: value for result in reversed(results) for name, value in result.facts.items()}
    shared = (facts.keys() & panel.facts.keys()) - set(ignored)
    assert [size for result in results for size in get_pool_sizes(result)] == get_pool_sizes(panel)
    assert {name: facts[name] for name in shared} == {name: panel.facts[name] for name in shared}
    return facts


@pytest.mark.parametrize("key", ACTIONS)
def test_an_action_rolls_costs_and_gives_the_same(key):
    start, inputs = get_situation(key)
    before = start()
    for seed in range(0, 40, 10):
        results = apply_until_settled(before, key, seed)
        dice = [face for result in results for face in result.dice]
        panel = roll_on_panel(key, SHEET | {"tick": before.state.now} | inputs, dice)
        if key == "twin-pistols":
            facts = assert_same(results, panel, ignored=("hit", "damage"))
            assert before.apply(key, seed=seed).state["Bob"].damage == panel.facts["damage"]
        else:
            facts = assert_same(results, panel)
        if key == "hold-action":
            assert f"from tick {panel.facts['preempt_tick']}." in results[0].steps[0].text
        else:
            assert facts["ticks"] == panel.facts["ticks"]
        if "hit" in facts and key != "twin-pistols":
            assert results[-1].outcome == panel.outcome


@pytest.mark.parametrize("key", REACTIONS)
def test_a_reaction_rolls_costs_and_gives_the_same(key):
    attack = ATTACK_FOR.get(key, "strike")
    weapon, move = {"arrow": ("bow", "shoot"), "melee-weapon": ("club", "swing")}.get(
        attack, ("none", attack)
    )
    bystander = {"name": "Cy", "side": "foes", "at": 7, "first_tick": 30, "limit": 60, **UNAWARE}
    before = start_duel(
        SHEET | {"weapon": weapon, "drawn": True}, SHEET, bystander, rulings=REACT_BEFORE_ROLL
    )
    if attack == "slip":
        before = before.apply("gm:set-held", fighter="Ann", value=True)
    before = before.apply(move)
    inputs = SHEET | {f"defender_{name}": value for name, value in SHEET.items()} | BOW
    inputs |= {"attack": attack, "role": "reaction", "distance": 0}
    for seed in range(0, 80, 10):
        results = apply_until_settled(before, key, seed)
        if weapon == "club" and results[0].outcome == "hit":
            continue  # A panel's weapon has one kind of damage die, and the club two.
        panel = roll_on_panel(key, inputs, [face for result in results for face in result.dice])
        if key == "friendly-fire":
            assert assert_same(results, panel, ignored=("hit", "damage"))["ticks"] == 8 + 1
            harm = sum(result.facts.get("damage", 0) for result in results)
            assert harm == panel.facts["damage"] + panel.facts["stray_damage"]
        else:
            assert "ticks" in assert_same(results, panel)
            assert results[0].outcome == panel.outcome


@pytest.mark.parametrize("attack", ["strike", "kick", "charge", "takedown", "disarm", "leap-kick"])
def test_the_same_reactions_answer_an_attack(attack):
    fight = start_duel(
        SHEET, SHEET | {"weapon": "club", "drawn": True}, rulings=REACT_BEFORE_ROLL
    ).apply(attack)
    offered = set(rulebook.inputs(f"fatewalker/{attack}")["defense"].options)
    assert get_open_ids(fight) - {"no-reaction"} == offered - {"none", "friendly-fire"}


@pytest.mark.parametrize(
    ("key", "start", "inputs"),
    [
        ("take-cover", lambda: start_with_idle_foe(at=7), {"distance": 5}),
        ("stand-up", start_with_idle_foe, {"prone": False}),
        ("go-prone", lambda: start_with_idle_foe().apply("go-prone"), {"prone": True}),
        ("leap", start_with_idle_foe, {"run_up": 0}),
        ("hold-action", start_running, {"moving": True}),
        ("footwork", start_running, {"moving": True}),
        (
            "change-movement",
            lambda: start_with_idle_foe().apply("go-prone").apply("begin-movement"),
            {"gait": "crawl"},
        ),
        (
            "quick-draw",
            lambda: start_with_idle_foe(weapon="bow", encumbrance="medium"),
            {"encumbrance": "medium"},
        ),
        ("quick-reload", lambda: start_after_shot("bow"), {"feed": "loose"}),
        ("shoot", lambda: start_after_shot("bow"), {"rounds": 0}),
        ("full-auto", lambda: start_armed().apply("full-auto"), {"rounds": 10}),
        ("basic-aim", lambda: start_armed().apply("basic-aim"), {"aims": 2}),
        ("marksman-shot", lambda: start_armed().apply("aim"), {"aim": "aim"}),
        ("twin-pistols", lambda: start_armed("two-pistols").apply("aim"), {"aim": "aim"}),
    ],
)
def test_an_action_is_refused_for_the_same_reason(key, start, inputs):
    with pytest.raises(RefusedError) as refusal:
        roll_action(key, **inputs)
    assert get_closed_reason(start(), key) == str(refusal.value)


def test_no_action_that_a_fight_lists_is_left_out():
    listed = {option.action for option in start_duel().options()} - {None}
    assert listed == {f"fatewalker/{key}" for key in (*ACTIONS, *REACTIONS)}
