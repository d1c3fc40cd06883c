"""Similar names remain distinct, and no part of a name is silently dropped."""

import pytest

import rulebook
from widgets.cli.main import main


def get_weapons(book):
    return book.get_game("gempunks").data.weapons


@pytest.mark.parametrize(
    ("first", "second"),
    [("Knife +1", "Knife -1"), ("Rose", "Rosé"), ("की", "का"), ("かき", "かぎ"), ("Axe", "Axe*")],
)
def test_keys_that_differ_by_a_sign_or_a_mark_are_two_entries(house, first, second):
    book = house(f"""
        gempunks:
          weapons:
            {first}: {{like: knife, damage: 3}}
            {second}: {{like: knife, damage: 4}}
            copy: {{like: {second}}}
          actions:
            assault: {{defaults: {{weapon: {second}}}}}
    """)
    damage = {weapon.name: weapon.damage for weapon in get_weapons(book).values()}
    assert [damage[f"{name} (house)"] for name in (first, second, "Copy")] == [3, 4, 4]
    assert get_weapons(book)[book.inputs("gempunks/assault")["weapon"].default].name.startswith(
        second
    )


def test_a_sign_after_a_stock_id_never_edits_the_stock_entry(house, refusal):
    book = house("gempunks: {weapons: {Knife+: {like: knife, damage: 5}}}")
    assert get_weapons(book)["knife"] == get_weapons(rulebook.load())["knife"]
    assert get_weapons(book)["knife-plus"].damage == 5
    assert "Did you mean 'knife'?" in refusal("gempunks: {weapons: {Knife+: {damage: 5}}}")


def test_a_key_without_a_collision_keeps_the_id_that_links_store(house):
    assert "knife-1" in get_weapons(house("gempunks: {weapons: {Knife +1: {like: knife}}}"))


def test_a_name_truncated_by_a_comment_gives_a_warning(write, capsys):
    path = write("name: Guard #1\ngempunks:\n  hearing: 5 #2 was too few")
    with pytest.warns(UserWarning, match="line 2: A # starts a comment") as caught:
        assert rulebook.load(house=path).house.name == "Guard"
    assert len(caught) == 1
    assert main(["check", str(path)]) == 0
    assert "warning: table.yaml, line 2" in capsys.readouterr().err


def test_damage_may_be_written_with_a_times_sign(house):
    book = house("fatewalker: {actions: {kick: {damage: 6×2 @6}}}")
    assert str(book.action("fatewalker/kick").damage) == "6x2 @6"
