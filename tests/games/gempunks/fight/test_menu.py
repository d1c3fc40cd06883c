import rulebook
from tests.games.gempunks.yard import HOLD, get_fighter, play_moves, start_fight
from tests.support import get_closed_reason, get_open_ids


def test_every_action_is_offered():
    listed = {option.action for option in start_fight().options()}
    assert {action.id for action in rulebook.actions("gempunks")} <= listed


def test_the_standard_action_can_become_a_move_but_not_the_reverse():
    assert "No action is left" in get_closed_reason(
        play_moves(start_fight(), "aim", "pay-attention"), "move"
    )
    after = play_moves(start_fight(), "cower")
    assert "cannot become one" in get_closed_reason(after, "search")
    assert "both of your actions" in get_closed_reason(after, "ready")
    assert "move" in get_open_ids(after)


def test_lesser_actions_are_free_and_a_move_may_go_on_after_them():
    fight = start_fight({"worn": ["sword"]}).apply("move", to="E7")
    fight = play_moves(fight, "talk", "deep-inhalation", "plug-ears", "draw-item")
    assert fight.state.turn.stride == 12
    assert not get_fighter(fight, "Hal").ears_plugged
    assert "cower" in get_open_ids(fight.apply("keep-moving", to="H7"))


def test_every_action_can_be_tried_with_a_stock_cast():
    def start_scene(scene, *dice):
        return rulebook.play(f"gempunks/{scene}").apply("initiative", dice=dice)

    osk, magpie = start_scene("burning-workshop", 6, 1), start_scene("capture", 1, 6)
    ash, runa = start_scene("guarded-yard", 1, 6), start_scene("capture", 6, 1)
    dunn = play_moves(ash, "end-turn", "end-turn")
    held = magpie.apply("move", to="door").apply("guard-attack", using="grapple", dice=HOLD)
    unlit = play_moves(osk, "stop-drop-and-roll")
    golem = play_moves(unlit, "end-turn").apply("move", to="D2")
    pike = play_moves(unlit.apply("move", to="shavings"), *["end-turn"] * 3)
    osk_again = play_moves(pike.apply("move", to="shavings"), "end-turn")
    seen = [
        osk,
        magpie,
        ash,
        play_moves(osk, "lie-down"),
        dunn.apply("move", to="side-door"),
        runa.apply("move", to="door"),
        runa.apply("throw", dice=[5]),
        play_moves(held, "end-turn"),
        golem.apply("rush", target="Rook", using="shove", dice=HOLD),
        play_moves(osk_again, "search"),
    ]
    tried = {o.action for fight in seen for o in fight.options() if o.closed is None}
    assert tried >= {action.id for action in rulebook.actions("gempunks")}
