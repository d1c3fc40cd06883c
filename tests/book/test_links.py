import pytest

import rulebook
from rulebook.book.links import RollLink, unpack_link

BOOK = rulebook.load()


@pytest.mark.parametrize(
    "message",
    [
        "[see](http://host/open#{})]",
        "http://host/open#{}!",
        "http://host/open#{}?utm_source=x#top",
        "http://host/open%23{}",
        "“{}”",
        "http://host/open#{} thanks",
        "http://host/open#{}_",
    ],
)
def test_a_link_unpacks_with_surrounding_text(message):
    for speed in range(1, 9):
        link = RollLink.create(BOOK, BOOK.set_up("fatewalker/sprint", {"speed": speed})).pack()
        assert unpack_link(message.format(link))["inputs"]["speed"] == speed
