"""The scene field `taught_moves`."""

import pytest

import rulebook


def load_house(tmp_path, taught_moves):
    path = tmp_path / "house.yaml"
    scenes = f"scenes: {{rooftop: {{taught_moves: {taught_moves}}}}}"
    path.write_text(f"version: 1\nname: Test\nheroic-action:\n  {scenes}\n")
    return rulebook.load(path)


def test_taught_moves_are_optional_and_readable_from_a_fight(tmp_path):
    assert rulebook.play("heroic-action/rooftop").scene.taught_moves == ()
    fight = load_house(tmp_path, "[attack, flux-focus, pass]").play("heroic-action/rooftop")
    assert fight.scene.taught_moves == ("attack", "flux-focus", "pass")


@pytest.mark.parametrize(
    ("taught_moves", "message"), [("[atack]", "atack.*attack"), ("[dodge, dodge]", "twice")]
)
def test_an_unknown_or_repeated_move_id_is_rejected(tmp_path, taught_moves, message):
    with pytest.raises(rulebook.DataError, match=f"taught_moves.*{message}"):
        load_house(tmp_path, taught_moves)
