import pytest

from rulebook.teaching.code_scanner import find_codes
from rulebook.teaching.result_codes import ResultCode

CODES = ["RB-3051-6J00-05D7", str(ResultCode("KX7A", 19_088_743, 0b1011))]
SEPARATORS = [
    *("-\u200b", "\u200b-\u2060", "\u00ad", "-\ufe0f", "\u2012", "\u2015", "\u2212", "\u30fc"),
    *("", " ", "\u00a0", " \u2013 ", "_", ".", "\t", ",", '";"', "\\-", "&#8209;", "&nbsp;"),
    *("-\r\n", "-\n> > ", "-=\r\n"),
]
CONTEXTS = [
    *(
        "Ann_{}",
        "Anna {} Bert",
        "_{}_",
        "**{}**",
        "`{}`",
        "\u202a{}\u202c",
        "\ufeff{}",
        "安娜{}です",
    ),
    *('"Ann","{}",7', "Ann\t{}\t2027-01-08", "[9:02] Ann: {}👍", "Ann{}thanks", "<td>{}</td>"),
]
each_code = pytest.mark.parametrize("code", CODES)
each_prefix = pytest.mark.parametrize("prefix", ["RB-", ""])


def scan_text(text):
    """Return the valid codes and the mistyped codes in `text`, as two lists of strings."""
    found = list(find_codes(text))
    valid = [str(code) for code in found if isinstance(code, ResultCode)]
    return valid, [code for code in found if isinstance(code, str)]


@each_code
@each_prefix
def test_a_code_is_read_with_any_separator(code, prefix):
    for separator in SEPARATORS:
        text = (prefix + code[3:]).replace("-", separator)
        assert scan_text(f"Ann {text}") == ([code], []), ascii(text)


@each_code
@each_prefix
def test_a_code_is_read_in_any_context(code, prefix):
    for context in CONTEXTS:
        assert scan_text(context.format(prefix + code[3:])) == ([code], []), ascii(context)


@each_code
def test_a_code_is_read_in_other_scripts_and_when_wrapped_inside_a_group(code):
    full_width = "".join(chr(ord(character) + 0xFEE0) for character in code)
    cyrillic = code.translate(str.maketrans("ABKX", "\u0410\u0412\u041a\u0425"))
    for text in (full_width, cyrillic, "\u200b".join(code), f"{code[:10]}\n{code[10:]}"):
        assert scan_text(text) == ([code], [])


def test_adjacent_codes_are_all_read():
    old, new = CODES
    text = f"Ana{old}{new}{old} {new[3:]} {old[3:]}\n{old[3:]}, of the herb-garden"
    valid, mistyped = scan_text(text)
    assert (sorted(valid), mistyped) == (sorted([old] * 4 + [new] * 2), [])


@each_code
@each_prefix
@pytest.mark.parametrize("separator", ["-", " ", ""])
def test_a_code_with_a_missing_or_wrong_character_is_named(code, prefix, separator):
    for index in (index for index in range(3, len(code)) if code[index] != "-"):
        for replacement in ("", "Z"):
            typo = (prefix + code[3:index] + replacement + code[index + 1 :]).replace(
                "-", separator
            )
            assert scan_text(f"Ann: {typo}\n{CODES[0]}") == ([CODES[0]], [typo])


def test_a_name_that_passes_the_checksum_does_not_hide_the_code_after_it():
    names = (f"{number:04X}" for number in range(16**4))
    name = next(name for name in names if ResultCode.parse(f"{name}30516J00"))
    assert CODES[0] in scan_text(f"{name} 3051 6J00 05D7")[0]


def test_an_overlong_html_entity_is_ignored():
    assert scan_text(f"&#{'9' * 5000}; {CODES[0]}") == ([CODES[0]], [])


def test_ordinary_text_is_not_named():
    text = (
        "From room 2026, on 2027-01-08 at 10am: call 555 0100 1234 or johnsmith2009. That went well"
    )
    assert scan_text(text) == ([], [])
