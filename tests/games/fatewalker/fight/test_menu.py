import pytest

import rulebook
from rulebook import ChoiceError
from tests.games.fatewalker.support import start_duel


def test_the_likeliest_moves_head_the_menu():
    def list_groups(fight):
        return list(dict.fromkeys(o.group for o in fight.options() if o.closed is None))

    apart = start_duel({"at": 0}, {"at": 20, "first_tick": 30})
    assert list_groups(start_duel())[0] == "Unarmed"
    assert list_groups(apart)[0] == "Move or wait"
    assert "free" in list_groups(apart.apply("begin-movement"))[0]


def test_a_closed_move_says_why():
    with pytest.raises(ChoiceError, match="no weapon"):
        start_duel().apply("shoot")


def test_every_action_is_on_the_menu_or_left_to_the_gm():
    listed = {option.action for option in start_duel().options()}
    assert {a.id for a in rulebook.actions("fatewalker") if not a.left_to_gm} == listed - {None}


def test_every_action_can_be_tried_with_a_stock_cast():
    brawl, noon, crossfire = (
        rulebook.play(f"fatewalker/{scene}", seed=1)
        for scene in ("brawl", "high-noon", "crossfire")
    )

    def advance_to_actor(name, fight):
        while fight.actor != name or not fight.settled:
            fight = fight.apply("quick-look" if fight.settled else "no-reaction")
        return fight

    def apply_until_hit(fight, move, **params):
        tried = (fight.apply(move, seed=seed, **params) for seed in range(50))
        return next(after for after in tried if not after.settled)

    downed = advance_to_actor("Knuckles", apply_until_hit(brawl, "takedown").apply("no-reaction"))
    clubbed = advance_to_actor("Dutch", advance_to_actor("Dutch", brawl).apply("draw-weapon"))
    wren, ace = (
        advance_to_actor("Wren", crossfire),
        advance_to_actor("Ace", crossfire).apply("draw-weapon"),
    )
    positions = [
        *(
            brawl,
            noon,
            crossfire,
            downed,
            advance_to_actor("Bruno", brawl),
            advance_to_actor("Ace", ace),
        ),
        *(apply_until_hit(brawl, move) for move in ("strike", "kick", "charge", "takedown")),
        apply_until_hit(clubbed, "swing"),
        apply_until_hit(wren, "shoot", target="Tao"),
        apply_until_hit(crossfire, "shoot", target="Ace"),
        apply_until_hit(advance_to_actor("Knuckles", brawl), "strike"),
        advance_to_actor("Mei", brawl.apply("go-prone")),
        advance_to_actor("Rosa", noon.apply("begin-movement")),
        advance_to_actor("Vega", crossfire.apply("shoot")),
        advance_to_actor("Vega", crossfire.apply("drop-object")),
        advance_to_actor("Bruno", advance_to_actor("Dutch", brawl).apply("draw-weapon")),
    ]
    tried = {o.action for fight in positions for o in fight.options() if o.closed is None}
    assert tried >= {a.id for a in rulebook.actions("fatewalker") if not a.left_to_gm}
