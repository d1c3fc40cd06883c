import rulebook


def start_adjacent_to_thug():
    return rulebook.play("sojourner/first-fight").apply("reposition", to="d1")


def test_a_defence_leads_with_its_own_risk():
    fight = start_adjacent_to_thug().apply("end-turn").apply("strike")
    assert "to be hurt" in fight.forecast("dodge").text.partition(";")[0]


def test_a_certain_cost_is_formatted_without_a_chance():
    assert start_adjacent_to_thug().forecast("exert").text.startswith("Mira takes 1 Stress")
