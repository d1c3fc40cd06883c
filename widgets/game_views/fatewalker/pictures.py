"""Fatewalker's diagrams: a roll-under pool, a hit, damage dice, and the tick clock."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rulebook.games.fatewalker.data import Fatewalker
from rulebook.games.fatewalker.entries import Damage, Maneuver, UnarmedAttack
from rulebook.games.fatewalker.mechanics.dice import D10, get_target_number
from rulebook.games.fatewalker.mechanics.exchange import is_hit
from rulebook.text import format_count, format_list
from widgets.views.pictures import WIDTH, Picture

_DIE_SIZE = 26
_DAMAGE_FACES = (2, 5, 6, 9, 1)


def draw_pool(data: Fatewalker, *, skill: int = 4) -> Picture:
    tn, step = get_target_number(data, skill), WIDTH / len(D10.faces)
    edge = (tn + 1) * step
    shapes = [_draw_die((face + 0.5) * step, 34, face, face <= tn) for face in D10.faces]
    shapes += [
        _draw_text(edge - step / 2, 12, f"TN {tn}"),
        _draw_line(edge, 4, edge, 68, "rb-dashed"),
        _draw_text(edge / 2, 66, "succeeds"),
        _draw_text((edge + WIDTH) / 2, 66, "fails" if edge < WIDTH else ""),
    ]
    caption = (
        "Your attribute is how many dice you roll. "
        f"A skill of {skill} sets the target number at "
        f"{tn}, so each die that shows 0 to {tn} is a success."
    )
    return Picture(Markup().join(shapes), 72, caption)


def draw_hit(data: Fatewalker) -> Picture:
    ruling, attacks, defences = data.rulings["hit"], range(1, 6), range(4)
    shapes = [
        _draw_text(205, 11, "The attack's successes"),
        _draw_text(0, 72, "Defender's", "rb-from-left"),
    ]
    shapes += [_draw_text(0, 86, "successes", "rb-from-left")]
    shapes += [_draw_text(70 + 45 * scored, 28, scored) for scored in attacks]
    for stopped in defences:
        y = 46 + 22 * stopped
        shapes.append(_draw_text(80, y + 4, stopped))
        for scored in attacks:
            hits, x = is_hit(data, ruling.default or "", scored, stopped), 70 + 45 * scored
            shapes.append(_draw_box(x - 21, y - 10, 42, 20, "rb-solid" if hits else "rb-pale"))
            shapes.append(_draw_text(x, y + 4, *(("hit", "rb-on-solid") if hits else ("–",))))
    needs = ruling.options[ruling.default or ""].lower()
    return Picture(Markup().join(shapes), 124, f"By our ruling, a hit needs {needs}.")


def draw_damage(data: Fatewalker) -> Picture:
    kick = data.get_entry("kick", UnarmedAttack)
    if not isinstance(kick.damage, Damage):
        return Picture(Markup(), 0, f"The GM sets the damage of a {kick.name}.")
    point_values = [points for dice, points in kick.damage.pools for _ in range(dice)]
    faces = [_DAMAGE_FACES[n % len(_DAMAGE_FACES)] for n in range(len(point_values))]
    tn = kick.damage.tn
    scores = [points * (face <= tn) for face, points in zip(faces, point_values, strict=True)]
    step, shapes = (WIDTH - 60) / max(len(point_values), 1), []
    for n, (face, point_value, score) in enumerate(zip(faces, point_values, scores, strict=True)):
        x = (n + 0.5) * step
        shapes += [
            _draw_text(x, 11, f"×{point_value}"),
            _draw_die(x, 32, face, score > 0),
            _draw_text(x, 62, score),
        ]
    shapes.append(_draw_text(WIDTH - 30, 62, f"= {sum(scores)}"))
    pools = format_list(
        f"{format_count(n, 'die', 'dice')} worth {point_value}"
        for n, point_value in kick.damage.pools
    )
    caption = (
        f"A {kick.name}'s damage is {kick.damage}: {pools}, which score at "
        f"{kick.damage.tn} or less. The faces {format_list(faces)} come to {sum(scores)}."
    )
    return Picture(Markup().join(shapes), 68, caption)


def draw_clock(data: Fatewalker) -> Picture:
    kick, block, strike = (data.get_entry(key, Maneuver) for key in ("kick", "block", "strike"))
    rows = {"Kit": (1, (kick, block)), "Moss": (3, (strike,))}
    ends = {
        name: start + sum(a.ticks for a in maneuvers) for name, (start, maneuvers) in rows.items()
    }
    last = max(ends.values())
    step = (WIDTH - 50) / (last - 1)
    shapes = [_draw_text(0, 11, "Tick", "rb-from-left")]
    shapes += [_draw_text(40 + (n - 1) * step, 11, n) for n in range(1, last + 1, -(-last // 15))]
    for row, (name, (start, maneuvers)) in enumerate(rows.items()):
        shapes += _draw_clock_row(name, 40 + (start - 1) * step, 20 + 30 * row, step, maneuvers)
    caption = (
        f"Kit's {kick.name} lands on tick 1 and costs {kick.ticks}. Moss's {strike.name} on tick 3 "
        f"costs {strike.ticks}, and her {block.name} adds {block.ticks} to her wait. "
        f"He acts again on tick {ends['Moss']}, and she on tick {ends['Kit']}."
    )
    return Picture(Markup().join(shapes), 76, caption)


def _draw_clock_row(
    name: str, x: float, y: float, step: float, maneuvers: Sequence[Maneuver]
) -> Iterator[Markup]:
    yield _draw_text(0, y + 16, name, "rb-from-left")
    for action in maneuvers:
        width = action.ticks * step
        yield _draw_box(x, y, width, 24, "rb-pale rb-dashed" if action.timing else "rb-lit")
        yield _draw_text(x + width / 2, y + 16, f"{action.name} +{action.ticks}")
        x += width
    yield Markup('<circle class="rb-solid" cx="{:.1f}" cy="{}" r="5"/>').format(x, y + 12)


def _draw_die(x: float, y: float, face: int, succeeds: bool) -> Markup:
    left, top = x - _DIE_SIZE / 2, y - _DIE_SIZE / 2
    shape = _draw_box(left, top, _DIE_SIZE, _DIE_SIZE, "rb-solid" if succeeds else "")
    return shape + _draw_text(x, y + 4, face, "rb-on-solid" if succeeds else "")


def _draw_box(x: float, y: float, width: float, height: float, style: str) -> Markup:
    box = Markup('<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{}" rx="4"/>')
    return box.format(style, x, y, width, height)


def _draw_line(x1: float, y1: float, x2: float, y2: float, style: str) -> Markup:
    return Markup('<path class="{}" d="M{} {}L{} {}"/>').format(style, x1, y1, x2, y2)


def _draw_text(x: float, y: float, text: object, style: str = "") -> Markup:
    return Markup('<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>').format(style, x, y, text)


PICTURES = {"pool": draw_pool, "hit": draw_hit, "damage": draw_damage, "clock": draw_clock}
