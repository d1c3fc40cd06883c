from tests.views.driver import ViewDriver
from tests.views.teaching.tools import open_tool


def test_the_odds_are_absent_until_a_guess_is_in():
    view = open_tool("predict", prowess=3).press(measure="outcome:dropped")

    def is_hidden(view):
        output = view.reply.html + view.reply.announce
        return not any(sign in output for sign in ("21.6", "27/125", "rb-bar")) and not view.value

    assert is_hidden(view)
    for guess, message in {"": "Make a guess", "101": "from 0 to 100", "20,30": "or two"}.items():
        assert message in view.press("reveal", guess=guess).text
        assert view.fields["guess"] == guess
        assert is_hidden(view)
    view.press("reveal", guess="10%, 30 50")
    assert "is 21.6%. The middle one of 3 guesses, 30%, was 8.4 points too high" in view.text
    assert is_hidden(ViewDriver(view.reply.link))
    assert is_hidden(view.press(input__ranged="4"))


def test_a_class_may_type_its_guesses_with_commas():
    assert (
        "The middle one of 3 guesses, 30%"
        in open_tool("predict").press("reveal", guess="20,30,40").text
    )
