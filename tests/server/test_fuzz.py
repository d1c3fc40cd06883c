"""Any link, field or dice input gives a valid reply, a `RulebookError` or a 4xx status."""

import json
import zlib
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulebook
from rulebook.book.links import RollLink, unpack_link
from rulebook.checkpoints import use_monitor
from rulebook.engine.controls import Number
from tests.server.helpers import fetch
from tests.server.links import SAMPLE_LINKS, encode_link, pack_link
from tests.views.driver import ViewDriver
from widgets.views import router
from widgets.views.messages import OPEN, Request

BOOK = rulebook.load()
MARKUP = '"><x-injected>'
WORDS = [
    *("", " ", "0", "1", "2", "-1", "+3", "1.5", "12", "1e999", "nan", "9" * 5000, "²", "٣", "1_0"),
    *("yes", "no", "none", "outcome", "GM", "\0", "{0}", "%s", "../..", "a:b", "0 3 7 9", MARKUP),
    *("fatewalker", "sojourner/wrestle", "gempunks/capture"),
]

texts = st.sampled_from(WORDS) | st.text(max_size=8)
numbers = st.sampled_from([0, 1, -1, 2, 7, 0.5, 10**6, 10**400, 1e308, float("nan")])
scalars = st.none() | st.booleans() | numbers | texts
arbitrary_values = (
    scalars | st.lists(scalars, max_size=3) | st.dictionaries(texts, scalars, max_size=2)
)
indexes = st.integers(0, 9999)
"""An index into a list that is known only when the test runs."""


@pytest.fixture(autouse=True, scope="module")
def _fresh_dice_repeat():
    seed = Random.seed
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Random, "seed", lambda self, a=None: seed(self, 0 if a is None else a))
        yield


class CheckpointLimitError(Exception):
    pass


class CheckpointLimiter:
    """Cancels the few setups whose odds would take most of the tests' time."""

    remaining_count = 2000

    def checkpoint(self):
        self.remaining_count -= 1
        if not self.remaining_count:
            raise CheckpointLimitError


def select_item(items, index):
    items = list(items)
    return items[index % len(items)]


def iter_locations(content):
    """Yield the container and the key of every value in the JSON `content`."""
    for key in list(content) if isinstance(content, dict) else range(len(content)):
        yield content, key
        if isinstance(content[key], dict | list):
            yield from iter_locations(content[key])


def mutate_link(link, changes):
    content = unpack_link(link)
    for operation, index, value in changes:
        # The key is picked first, or the many values of a cast would dominate the sample.
        locations = list(iter_locations(content))
        name = select_item(dict.fromkeys(key for _, key in locations), index)
        container, key = select_item(
            (location for location in locations if location[1] == name), index // 100
        )
        if operation == "drop" and len(locations) > 1:
            del container[key]
        elif operation == "repeat" and isinstance(container[key], list):
            container[key] = container[key] * 3
        elif operation == "rename" and isinstance(container, dict):
            container[str(value)] = container.pop(key)
        else:
            container[key] = json.loads(json.dumps(value))
    return pack_link(content)


def assert_safe_reply(reply):
    assert "<x-injected" not in reply.html
    (reply.html + reply.announce).encode()
    unpack_link(reply.link.pack())


changes = st.lists(
    st.tuples(
        st.sampled_from(["set", "set", "set", "drop", "repeat", "rename"]),
        indexes,
        arbitrary_values,
    ),
    min_size=1,
    max_size=2,
)


@given(st.text() | st.binary().map(encode_link) | st.binary().map(zlib.compress).map(encode_link))
def test_the_link_parser_on_random_input(link):
    with suppress(rulebook.LinkError):
        assert isinstance(unpack_link(link), dict)


@given(st.sampled_from(list(SAMPLE_LINKS.values())), indexes, st.text(max_size=2), st.booleans())
def test_a_link_with_a_typo_is_refused_or_reads_the_same(link, index, typo, is_truncated):
    offset = index % len(link)
    with suppress(rulebook.LinkError):
        assert unpack_link(
            link[:offset] + ("" if is_truncated else typo + link[offset + 1 :])
        ) == unpack_link(link)


@settings(max_examples=300)
@given(arbitrary_values | st.text("0123456789 ,-+.e[]()_²"), st.sampled_from(BOOK.actions()))
def test_the_dice_parser(dice, action):
    with suppress(rulebook.RulebookError):
        faces = BOOK.roll(action.id, dice=dice, seed=1 if dice is None else None).dice
        assert all(type(face) is int for face in faces)
        assert BOOK.roll(action.id, dice=faces).dice == faces


@pytest.mark.parametrize("name", SAMPLE_LINKS)
@settings(max_examples=15)
@given(changes=changes, press=st.sampled_from([OPEN, OPEN, "", "roll", "undo"]))
def test_a_mutated_link(name, changes, press):
    request = Request(state=mutate_link(SAMPLE_LINKS[name], changes), press=press)
    with suppress(rulebook.RulebookError):
        assert_safe_reply(router.respond(BOOK, request))


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLE_LINKS)
@settings(max_examples=3)
@given(
    st.lists(
        st.tuples(
            indexes, st.none() | texts, indexes, st.none() | texts | st.lists(texts, max_size=2)
        ),
        min_size=4,
        max_size=4,
    )
)
def test_mutated_fields_and_presses(name, steps):
    content = unpack_link(SAMPLE_LINKS[name])
    panel = ViewDriver(router.find_view(content["kind"])[0].from_content(content))
    for button, detail, field, raw_value in steps:
        verb = select_item(dict.fromkeys(p.partition(":")[0] for p in ["", *panel.presses]), button)
        press = select_item((p for p in ["", *panel.presses] if p.startswith(verb)), button // 100)
        names = sorted(panel.fields.keys() - {"rb.state"})
        fields = {select_item(names, field): raw_value} if names and raw_value is not None else {}
        with suppress(rulebook.RulebookError):
            panel.press(press if detail is None else f"{verb}:{detail}", **fields)
            assert_safe_reply(panel.reply)


@settings(max_examples=100)
@given(st.sampled_from(BOOK.actions()), indexes)
def test_a_panel_at_the_ends_of_its_ranges(action, index):
    controls, rng = BOOK.inputs(action.id).values(), Random(index)
    extremes = {c.name: rng.choice([c.low, c.high]) for c in controls if isinstance(c, Number)}
    link = RollLink.create(BOOK, BOOK.set_up(action.id, extremes))
    with suppress(CheckpointLimitError), use_monitor(CheckpointLimiter()):
        assert_safe_reply(router.respond(BOOK, Request(state=link.pack(), press="roll")))


@settings(max_examples=60)
@given(
    state=st.builds(mutate_link, st.sampled_from(list(SAMPLE_LINKS.values())), changes)
    | arbitrary_values,
    fields=st.dictionaries(texts, texts, max_size=2) | arbitrary_values,
    press=texts,
)
def test_the_panel_handler(school, state, fields, press):
    body = json.dumps({"state": state, "fields": fields, "press": press})
    response = fetch(school, "/book/api/panel", body)
    assert (response.status, next(iter(response.json))) in [(200, "html"), (400, "error")]
