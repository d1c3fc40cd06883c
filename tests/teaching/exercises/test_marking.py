import rulebook
from rulebook.teaching.exercises import Exercise
from rulebook.teaching.exercises.marking import find_mistake

BOOK = rulebook.load()


def test_a_miscount_is_traced_to_the_step_that_counts():
    """At Agility 4, the dice 0, 3, 5 and 9 have two successes. Counting the 5 makes three."""
    setup = BOOK.set_up("fatewalker/sprint", {"prowess": 4, "agility": 4})
    result = BOOK.roll(setup.action.id, dice=[0, 3, 5, 9], **setup.inputs)
    exercise = Exercise(
        setup.game.data,
        "number",
        "Sprint",
        "How many successes?",
        options=("2",),
        answer=0,
        because="",
        givens=(("Agility", "4"),),
        rolls=result.rolls,
        steps=result.steps,
        setup=setup,
        fact="successes",
    )
    mistake = find_mistake(exercise, "3")
    assert mistake.likely_cause == "Your answer would be right with “Agility: 5”."
    assert "(TN) at 4" in result.steps[mistake.step].text
    other_dice = find_mistake(exercise, "0")
    assert "2 successes" in result.steps[other_dice.step].text
