"""Encodings and spellings of house files, invalid files, and the limits."""

import codecs
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import rulebook
from rulebook.book.loading import load_game, read_content
from rulebook.catalogue.yaml_reader import YamlFile, read_text
from rulebook.house import dry_run
from rulebook.house.loading import load_house
from rulebook.paths import DATA_DIRECTORY

CANONICAL_FILE = """\
version: 1
name: Café
heroic-action:
  characters:
    zoe:
      name: Zoë
      body: 10
      focused: false
      weapon: short-sword
      schticks: [flying-strike, flux-focus]
"""

ENCODED_FILES = {
    "a BOM": CANONICAL_FILE.encode("utf-8-sig"),
    "CRLF": CANONICAL_FILE.replace("\n", "\r\n").encode(),
    "CR": CANONICAL_FILE.replace("\n", "\r").encode(),
    "Notepad's UTF-16": CANONICAL_FILE.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + CANONICAL_FILE.encode("utf-16-be"),
    "UTF-16 unmarked": CANONICAL_FILE.encode("utf-16-le"),
    "UTF-32": CANONICAL_FILE.encode("utf-32"),
    "no-break spaces": CANONICAL_FILE.replace(" ", "\xa0").encode(),
    "trailing tabs": CANONICAL_FILE.replace("\n", " \t\n\t\n").encode(),
    "loose accents": CANONICAL_FILE.replace("ë", "e\u0308").encode(),
}
SPELLING_VARIANTS = [
    ("heroic-action:", "Heroic Action :"),
    ("heroic-action", "ACTION"),
    ("version: 1", "Version: '1.0'"),
    ("zoe:\n      name: Zoë", "Zoë:"),
    ("body: 10", "Body : +10"),
    ("body: 10", "body: 010"),
    ("body: 10", "' body ': ' 10 '"),
    ("false", "No"),
    ("short-sword", "Short  Sword"),
    ("[flying-strike, flux-focus]", "Flying Strike, flux_focus"),
]


@pytest.mark.parametrize("encoded", ENCODED_FILES.values(), ids=ENCODED_FILES)
def test_every_encoding_gives_the_same_digest(house, encoded):
    assert house(encoded).digest == house(CANONICAL_FILE.encode()).digest


@pytest.mark.parametrize(("clean", "raw_value"), SPELLING_VARIANTS)
def test_every_spelling_gives_the_same_character(house, clean, raw_value):
    def load_character(text):
        return house(text.encode()).get_game("heroic-action").read_character({"character": "zoe"})

    assert clean in CANONICAL_FILE
    assert load_character(CANONICAL_FILE.replace(clean, raw_value)) == load_character(
        CANONICAL_FILE
    )


def test_ids_and_numbers_in_rules_may_be_typed_loosely(house):
    clean = "fatewalker: {weapons: {club: {threat: thrown-weapon, size: extra-small, ticks: 10}}}"
    loose = "FATEWALKER: {Weapons: {Club: {Threat: Thrown Weapon, size: Extra small, ticks: 010}}}"
    assert house(loose).digest == house(clean).digest


@pytest.mark.parametrize("name", ["no", "010", "1:30", "null", "2024-01-01", "=1+1"])
def test_a_name_is_never_taken_for_another_kind_of_value(house, name):
    book = house(f"name: {name}\ngempunks:\n  characters:\n    ann:\n      name: {name}")
    assert book.house.name == book.get_game("gempunks").data.characters["ann"]["name"] == name


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CANONICAL_FILE.encode("cp1252"), "line 2: .* accent.* UTF-8"),
        (CANONICAL_FILE.replace("      body", "\tbody").encode(), "line 7: .* tab"),
        (b"", "starts with `version: 1`"),
        (b"name: x", "`version: 1` is missing"),
        (b"version: 2\nnovelty: 1", "line 1: version: It must be 1"),
        (b"PK\x03\x04", "line 1: .* U.0003 is not text"),
        ("name: a\x07", "line 2: .* U.0007"),
        ("name: [a\ngempunks:", r"line 2: A \[ is never closed"),
        ("name: a: b", "line 2: A colon"),
        ("name: !!python/name:os.getcwd", "line 2: YAML tags"),
        ("name: a\n---\nname: b", "second document"),
        ("name: a\nname: b", "line 3: 'name' is repeated: it is on line 2"),
        ("gempunks:\n  hearing: 5\n  Hearing: 6", "line 4: 'Hearing' is repeated"),
        ("gempunks:\n  hearing: 5\n  tables:\n    hearing: 6", "line 5: 'hearing' is repeated"),
        ("gempunk: {}", "Did you mean 'gempunks'"),
        ("gempunks: {hearing: 1:30}", "must be a number in digits; got '1:30'"),
        ("gempunks: {hearing: .inf}", "must be a number in digits"),
        ("gempunks:\n  hearing:", "line 3: .* has no value"),
        ("gempunks:\n  tables:\n    hearing:5", "line 3: .* keys with values"),
        ("gempunks: {about: {author: Me}}", "Unknown key 'about'"),
        ("gempunks: {rulings: {heavy: damag}}", "Did you mean 'damage'"),
        ("gempunks: {rulings: {muscle: damage}}", "has no options. Those that do: heavy"),
        ("gempunks: {weapons: {knife: remove}}", "changed but not removed"),
        ("gempunks: {weapons: {knife: {heavy: maybe}}}", "must be yes or no"),
        ("gempunks: {weapons: {dirk: {like: knif}}}", "Did you mean 'knife'"),
        ("gempunks: {weapons: {dirk: {hands: 1}}}", "dirk.damage: This is needed"),
        ("gempunks: {actions: {asault: {attacks: 3}}}", "Did you mean 'assault'"),
        ("fatewalker:\n  actions:\n    kick:\n    ticks: 6", "line 5: .* indent it further"),
        ("gempunks:\n  weapons:\n    knife:\n    damage: 2", "line 5: .* indent it further"),
        ("sojourner: {boons: {luck: {like: discern}}}", "can be changed but not added"),
        ("gempunks: {actions: {assault: {rule: cower}}}", "For another, add a new action"),
        ("gempunks: {actions: {assault: {main: [weapon, weapon]}}}", "same input twice"),
        ("action: {schticks: {block: {bonsu: 2}}}", "Did you mean 'bonus'"),
        ("fatewalker: {drawing: {ticks: {small: remove}}}", "must hold at least 5"),
        ("fatewalker: {grades: {2: splendid}}", "line 2: .*splendid"),
        ("fatewalker: {actions: {sprint: {ticks: 50}}}", "Trying Sprint fails. .* `defaults`"),
    ],
)
def test_an_error_message_names_its_cause(refusal, content, message):
    assert re.search(message, refusal(content))


def test_every_error_is_listed_once_with_its_line(refusal):
    message = refusal("""
        gempunks:
          actions:
            assault: {attacks: 9}
          weapons:
            lance: {damage: 33}
            rope: {name: Whip, damage: 0}
          characters:
            ann:
              hp: 400
              acuracy: 2
              main_hand: lance
        sojourner:
          boons: {discern: {roll: atack}}
    """)
    assert re.findall(r"line (\d+):", message) == ["4", "6", "7", "10", "11", "14"]


def test_odds_that_take_too_long_are_refused(refusal, monkeypatch):
    monkeypatch.setattr(dry_run, "TIMEOUT_SECONDS", -1)
    assert "Give it fewer dice" in refusal("gempunks: {actions: {assault: {attacks: 4}}}")


def test_a_rule_that_fails_after_the_dry_run_raises_refused_error(friday, monkeypatch):
    rule = friday.get_game("fatewalker").definition.code.rules["sprint"]
    monkeypatch.setattr(rule, "play", lambda *_: {}["row"])
    for call in (friday.roll, friday.odds):
        with pytest.raises(rulebook.RefusedError, match=r"house rules .* no entry for 'row'"):
            call("fatewalker/sprint")


@pytest.mark.parametrize("path", ["missing.yaml", ".", "", "a\0b", "~no-such-user/a", 7])
def test_a_path_that_is_no_file_is_refused(path):
    with pytest.raises(rulebook.RulebookError, match=r"cannot be read|must be the path"):
        rulebook.load(house=path)


def test_errors_in_the_stock_data_have_the_same_format(tmp_path):
    definition = rulebook.load().get_game("gempunks").definition
    weapons = (
        shutil.copytree(DATA_DIRECTORY / definition.id, tmp_path / definition.id) / "weapons.yaml"
    )
    weapons.write_text("unarmed: {name: Unarmed, damage: 0}\nknife: {name: Knife, damge: 1}\n")
    with pytest.raises(rulebook.DataError, match=r"weapons.yaml, line 2: .* Did you mean 'damage'"):
        load_game(replace(definition, data_directory=weapons.parent))


BILLION_LAUGHS = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))
OVERSIZED_FILES = {
    "200,000 bytes": "#" * 200_001,
    "12 levels": "[" * 190_000,
    "12 levels deep": "a: &a [*a]",
    "200 aliases": "a: &a 1\nb: [" + "*a," * 201 + "]",
    "20,000 values": f"a0: &a0 [ha]\n{BILLION_LAUGHS}",
    "50 items": "gempunks: {weapons: {rifle: {ranges: [" + "1," * 51 + "]}}}",
    "300 entries": "gempunks:\n  gear:\n"
    + "".join(f"    g{n}: {{name: G}}\n" for n in range(9000 // 2)),
    "30 actions": "gempunks:\n  actions:\n"
    + "".join(f"    a{n}: {{like: aim}}\n" for n in range(31)),
    "10,000 from zero": "gempunks: {hearing: 10001}",
}
RLIMIT_SCRIPT = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from widgets.cli.main import main
print([main(["check", path]) for path in sys.argv[1:]])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the caps are those of Linux")
def test_limits_are_enforced_under_a_cap_on_memory_and_time(tmp_path):
    paths = [tmp_path / f"{n}.yaml" for n in range(len(OVERSIZED_FILES))]
    for path, text in zip(paths, OVERSIZED_FILES.values(), strict=True):
        path.write_text(f"version: 1\ndeep: {text}" if text[0] == "[" else f"version: 1\n{text}")
    run = subprocess.run(
        [sys.executable, "-c", RLIMIT_SCRIPT, *paths], capture_output=True, text=True
    )
    assert run.stdout.strip() == str([2] * len(paths)), run.stderr
    for limit, message in zip(OVERSIZED_FILES, run.stderr.splitlines(), strict=True):
        assert limit in message


def assert_loads_or_raises_rulebook_error(path, raw):
    """Skip the dry run, which has its own tests and would take most of the time."""
    path.write_bytes(raw)
    with suppress(rulebook.RulebookError):
        file = YamlFile.parse(path, read_text(path), as_text=True)
        assert load_house(rulebook.load(), file, is_validated=True).house


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "table.yaml"


BYTE_FRAGMENTS = st.binary(max_size=6) | st.sampled_from(
    [*(bytes([c]) for c in b"\t\n:-[]{}&*!|>'\"#%?,"), b"<<: ", b"&a ", b"*a", b'"\\ud800"']
)


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.integers(0, len(CANONICAL_FILE)), st.integers(0, 8), BYTE_FRAGMENTS),
        min_size=1,
        max_size=3,
    )
)
def test_damaged_bytes_raise_only_rulebook_errors(scratch, edits):
    raw = CANONICAL_FILE.encode()
    for start, length, fragment in edits:
        raw = raw[:start] + fragment + raw[start + length :]
    assert_loads_or_raises_rulebook_error(scratch, raw)


def iter_key_paths(content, key_path):
    yield key_path
    for key, value in content.items() if isinstance(content, dict) else ():
        yield from iter_key_paths(value, (*key_path, key))


KEY_PATHS = [
    key_path
    for path in sorted(DATA_DIRECTORY.glob("*/*.yaml"))
    for key_path in iter_key_paths(
        read_content(rulebook.load().registry[path.parent.name])[path.stem],
        (path.parent.name, path.stem),
    )
]
WORDS = st.sampled_from(["like", "rule", "name", "remove", "none", "", "new", "0", "-1", "2.5"])
WORDS |= st.sampled_from(KEY_PATHS).map(lambda key_path: str(key_path[-1])) | st.text(max_size=5)
VALUES = st.recursive(
    WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.sampled_from(KEY_PATHS), st.integers(1, 5), VALUES)
def test_any_value_at_any_key_path_raises_only_rulebook_errors(scratch, key_path, depth, value):
    for key in reversed(key_path[:depth]):
        value = {key: value}
    assert_loads_or_raises_rulebook_error(scratch, yaml.safe_dump({"version": 1, **value}).encode())


def test_the_stock_data_reads_alike_without_libyaml():
    """In pure Python, text that holds a `?` needs quotes inside `{}` or `[]`."""
    for path in DATA_DIRECTORY.glob("*/*.yaml"):
        assert (
            yaml.safe_load(path.read_bytes())
            == read_content(rulebook.load().registry[path.parent.name])[path.stem]
        )
