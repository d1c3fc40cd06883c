"""Well-known mechanics as function rules."""

import rulebook

RANKS = dict.fromkeys(range(2, 15), 4)


@rulebook.rule
def take_action(table, dice_count: int = 2):
    """Blades in the Dark: the highest die decides, and two sixes are a critical."""
    pool = table.roll_pool(f"{dice_count}d6")
    if pool.count(6) >= 2:
        return "critical"
    [highest] = pool.get_highest(1)
    return "full" if highest == 6 else "partial" if highest >= 4 else "failure"


@rulebook.rule
def match_sets(table, dice_count: int = 5):
    """The One-Roll Engine: the width of the largest matched set."""
    width, _ = table.roll_pool(f"{dice_count}d10").get_largest_set()
    table.record(value=width)
    return width > 1


@rulebook.rule
def find_straight(table, dice_count: int = 5, side_count: int = 6):
    """Yahtzee: the longest straight."""
    length = table.roll_pool(f"{dice_count}d{side_count}").get_longest_run()
    table.record(value=length)
    return length >= 4


@rulebook.rule
def pair_tens(table, dice_count: int = 5):
    """Vampire, fifth edition: 6 or more succeeds, and each pair of tens adds two successes."""
    pool = table.roll_pool(f"{dice_count}d10")
    success_count = pool.count_at_least(6) + pool.count(10) // 2 * 2
    table.record(value=success_count)
    return success_count > 0


@rulebook.rule
def check_glitch(table, dice_count: int = 6):
    """Shadowrun: 5 or more hits, and ones on more than half of the dice are a glitch."""
    pool = table.roll_pool(f"{dice_count}d6")
    if 2 * pool.count(1) > dice_count:
        return "glitch" if pool.count_at_least(5) else "critical glitch"
    return "hit" if pool.count_at_least(5) else "miss"


@rulebook.rule
def count_sixes(table, dice_count: int = 1):
    return table.roll_pool(f"{dice_count}d6").count(6)


@rulebook.rule
def push_roll(table, dice_count: int = 5):
    """Year Zero: without a six, reroll every die but the ones."""
    pool = table.roll_pool(f"{dice_count}d6")
    success_count = pool.count(6) or count_sixes(table, dice_count - pool.count(1))
    table.record(value=success_count)
    return success_count > 0


@rulebook.rule
def oppose_pools(table, dice_count: int = 5):
    """Opposed pools of d6, in which 5 or more hits: the net hits."""
    attack, defence = table.roll_pool(f"{dice_count}d6"), table.roll_pool(f"{dice_count - 1}d6")
    net_count = attack.count_at_least(5) - defence.count_at_least(5)
    table.record(value=net_count)
    return net_count > 0


@rulebook.rule
def roll_symbols(table, dice_count: int = 3):
    """X-Wing's attack dice: hits and criticals."""
    faces = ["blank", "blank", "focus", "focus", "hit", "hit", "hit", "critical"]
    damage = table.roll_pool(faces, dice_count).count_at_least("hit")
    table.record(value=damage)
    return damage > 0


@rulebook.rule
def keep_highest(table, dice_count: int = 5):
    """Cortex: the sum of the two highest dice."""
    total = sum(table.roll_pool(f"{dice_count}d8").get_highest(2))
    table.record(value=total)
    return total >= 11


@rulebook.rule
def fight_round(table, attacker_count: int = 3, defender_count: int = 2):
    pair_count = min(attacker_count, defender_count)
    attack = table.roll_pool(f"{attacker_count}d6").get_highest(pair_count)
    defence = table.roll_pool(f"{defender_count}d6").get_highest(pair_count)
    kill_count = sum(a > d for a, d in zip(attack, defence, strict=True))
    return pair_count - kill_count, kill_count


@rulebook.rule
def fight_battle(table, attacker_count: int = 10, defender_count: int = 10):
    """Risk: a battle to the last army."""
    if not attacker_count or not defender_count:
        return attacker_count > 0
    lost, killed = fight_round(table, min(3, attacker_count), min(2, defender_count))
    return fight_battle(table, attacker_count - lost, defender_count - killed)


@rulebook.rule
def roll_death_save(table):
    face = table.roll("d20")
    return None if face == 20 else (1, 0) if face >= 10 else (0, 2 if face == 1 else 1)


@rulebook.rule
def save_against_death(table, success_count: int = 0, failure_count: int = 0):
    """Dungeons & Dragons: death saving throws."""
    if success_count >= 3 or failure_count >= 3:
        return "stable" if success_count >= 3 else "dead"
    if (save := roll_death_save(table)) is None:
        return "revived"
    return save_against_death(table, success_count + save[0], failure_count + save[1])


@rulebook.rule
def play_craps(table, point: int = 0):
    """Craps: the pass line."""
    total = table.roll("2d6")
    if not point:
        return total in (7, 11) or (total not in (2, 3, 12) and play_craps(table, total))
    return total == point or (total != 7 and play_craps(table, point))


@rulebook.rule
def reroll_ties(table, bonus: int = 1):
    """An opposed d20 roll, in which a tie is rolled again."""
    margin = table.roll("d20-d20") + bonus
    return margin > 0 if margin else reroll_ties(table, bonus)


@rulebook.rule
def deal_poker_hand(table, card_count: int = 5):
    """Poker: the most cards of one rank."""
    size, _ = table.shuffle_deck(RANKS).draw_cards(card_count).get_largest_set()
    table.record(value=size)
    return size > 1


@rulebook.rule
def draw_lands(table, card_count: int = 7):
    """Magic: the lands among the first cards of a deck of 60."""
    land_count = table.shuffle_deck({"spell": 36, "land": 24}).draw_cards(card_count).count("land")
    table.record(value=land_count)
    return 2 <= land_count <= 4


@rulebook.rule
def roll_damage(table):
    return table.roll("d8+3") if table.roll("d20+5>=14") else 0


@rulebook.rule
def wear_down(table, hit_points: int = 60, attack_count: int = 10):
    """Whether a number of attacks deal enough damage."""
    if hit_points <= 0 or not attack_count:
        return hit_points <= 0
    return wear_down(table, max(0, hit_points - roll_damage(table)), attack_count - 1)
