from rulebook import api
from rulebook.house import build
from widgets.cli.main import main


def test_only_check_and_the_first_command_validate_a_house(tmp_path, monkeypatch):
    validations = []
    monkeypatch.setattr(build, "check_game", lambda *arguments: validations.append(arguments))
    path = tmp_path / "table.yaml"

    def count_validations(*command, cache=tmp_path):
        monkeypatch.setenv("RULEBOOK_CACHE", str(cache))
        api._load_cached_house.cache_clear()
        validations.clear()
        assert main([*command, str(path)]) == 0
        return len(validations)

    listing = ("list", "gempunks", "--house")
    path.write_text("version: 1\ngempunks: {hearing: 5}")
    assert [
        count_validations(*listing),
        count_validations(*listing),
        count_validations("check"),
    ] == [1, 0, 1]
    path.write_text("version: 1\ngempunks: {hearing: 6}")
    assert count_validations(*listing, cache=path) == count_validations(*listing) == 1
