from tests.games.fatewalker.support import roll_action


def test_a_hold_preempts_only_after_two_ticks():
    assert [roll_action("hold-action", waited=n).facts["can_preempt"] for n in (1, 2)] == [
        False,
        True,
    ]
