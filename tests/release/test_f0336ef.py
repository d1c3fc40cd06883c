"""Under the same house, whatever commit f0336ef stored opens with the values that it showed."""

import re

import pytest

from rulebook.book.links import unpack_link
from rulebook.teaching.code_scanner import find_codes
from tests.release.f0336ef import HOUSE_FILES, LINKS, load_book, read_fixture
from tests.release.summaries import get_text, summarize_reply
from widgets.views import router
from widgets.views.messages import OPEN, Request

MISMATCH_NOTICE = re.compile(
    r"This was made|paper was set|other house|"
    r"another edition|other rules|other results|Not played|Not counted"
)
RESULT_CODES = read_fixture("result-codes")
each_link = pytest.mark.parametrize(
    ("house", "name"), [(house, name) for house, entries in LINKS.items() for name in entries]
)


def assert_reply_matches(reply, expected):
    assert summarize_reply(reply) == expected
    assert not reply.erased
    assert "aria-invalid" not in reply.html
    assert not MISMATCH_NOTICE.search(get_text(reply))


@each_link
def test_a_shared_link_opens_with_the_recorded_values(house, name):
    entry = LINKS[house][name]
    reply = router.respond(load_book(house), Request(state=entry["link"], press=OPEN))
    assert_reply_matches(reply, entry.get("opened", entry["restored"]))


@pytest.mark.slow
@each_link
def test_a_stored_link_with_its_fields_restores_the_recorded_values(house, name):
    entry = LINKS[house][name]
    reply = router.respond(load_book(house), Request(state=entry["link"], fields=entry["fields"]))
    assert_reply_matches(reply, entry["restored"])


@pytest.mark.parametrize("house", HOUSE_FILES)
def test_the_links_cover_every_kind_and_carry_the_recorded_digest(house):
    later_kinds = {"balance", "challenge", "challenge-maker", "matchups", "practice", "progress"}
    contents = [unpack_link(entry["link"]) for entry in LINKS[house].values()]
    assert {content["kind"] for content in contents} == {*router.VIEWS, "projector"} - later_kinds
    assert {content["book"] for content in contents} == {read_fixture("digests")[house]}


@pytest.mark.parametrize("house", HOUSE_FILES)
def test_a_result_code_decodes_to_the_recorded_marks(house):
    for text, expected in RESULT_CODES[house].items():
        [code] = find_codes(text)
        assert [code.is_right(index) for index in range(len(expected["marks"]))] == expected[
            "marks"
        ]
        assert str(code) == text
