"""The schema of `schticks.yaml`. Summaries are generated from the fields, so they agree."""

from typing import Annotated, Literal

from pydantic import Field

from rulebook.authoring import Data, format_count, format_signed

Kind = Literal["basic", "reflex", "focus", "finishing", "stance", "limit-break"]
Amount = Annotated[int, Field(ge=0, le=50)]
Shift = Annotated[int, Field(ge=-50, le=50)]

_ATTACK_LABELS = {
    "any": "An attack",
    "melee": "A melee attack",
    "unarmed": "An unarmed attack",
    "gun": "A gun attack",
}


class NamedSchtick(Data):
    """`source` is the name and date of the source page, and `companion` is that page's id."""

    name: str
    source: str = ""
    companion: str = "wiki"


class Strike(NamedSchtick):
    """An attack. As a reflex, it targets an unnamed foe who is about to attack."""

    effect: Literal["strike"] = "strike"
    kind: Literal["basic", "reflex", "limit-break"] = "basic"
    arms: Literal["any", "melee", "unarmed", "gun"] = "any"
    skill: Shift = 0
    damage: Shift = 0
    leap: Amount = 0
    adds_mind: bool = False
    breaks_focus: bool = False
    fresh_gun: bool = False
    exposes: bool = False

    @property
    def summary(self) -> str:
        clauses = (
            (self.kind == "reflex", " on an unnamed foe who is about to attack"),
            (self.skill, f" at {format_signed(self.skill)} skill"),
            (self.damage, f" for {format_signed(self.damage)} damage"),
            (self.adds_mind, " that adds your Mind to its damage"),
            (self.leap, f", after a leap of {self.leap} m or more"),
            (self.fresh_gun, ", with a gun that you have not yet fired in this fight"),
            (self.breaks_focus, ". If it does harm, the target's focus is broken"),
            (self.exposes, ". You then have no reflexes until your next shot"),
        )
        effects = "".join(text for applies, text in clauses if applies)
        return f"{_ATTACK_LABELS[self.arms]}{effects}."


class Guard(NamedSchtick):
    effect: Literal["guard"] = "guard"
    kind: Literal["reflex"] = "reflex"
    bonus: Amount
    needs_weapon: bool = False

    @property
    def summary(self) -> str:
        needs = " It needs a melee weapon." if self.needs_weapon else ""
        return f"{format_signed(self.bonus)} Dodge against every attack on this shot.{needs}"


class Focusing(NamedSchtick):
    effect: Literal["focus"]
    kind: Literal["focus"] = "focus"
    when: Literal["six", "soaked"]

    @property
    def condition(self) -> str:
        return "either die shows a 6" if self.when == "six" else "a hit does no harm"

    @property
    def summary(self) -> str:
        return f"Become focused when you attack and {self.condition}."


class Finisher(NamedSchtick):
    effect: Literal["finisher"]
    kind: Literal["finishing"] = "finishing"
    leaves: Literal["feverish", "paralyzed"]
    gives_focus: bool = False
    unarmed: bool = False

    @property
    def summary(self) -> str:
        how = " with bare hands" if self.unarmed else ""
        gain = ", and you become focused" if self.gives_focus else ""
        return f"A living foe whom you knock out{how} is left {self.leaves}{gain}."


class Stance(NamedSchtick):
    effect: Literal["stance"]
    kind: Literal["stance"] = "stance"
    unarmed_damage: Amount = 0
    mind_for_body: bool = False
    most_dodge: Amount = 0

    @property
    def boosts_damage(self) -> bool:
        return self.mind_for_body or self.unarmed_damage > 0

    @property
    def summary(self) -> str:
        max_dodge = format_signed(self.most_dodge)
        clauses = (
            (self.unarmed_damage, f"{format_signed(self.unarmed_damage)} damage with bare hands."),
            (self.mind_for_body, "Your melee damage starts from Mind, not Body."),
            (self.most_dodge, f"+1 Dodge for each Hit lost, up to {max_dodge}."),
        )
        return " ".join(text for applies, text in clauses if applies) or "It has no effect."


class Recovery(NamedSchtick):
    """Restores `hits`. If `heals` is `self`, it works even at 0 Hits."""

    effect: Literal["recovery"]
    kind: Literal["limit-break"] = "limit-break"
    heals: Literal["self", "another"]
    hits: Annotated[int, Field(ge=1, le=50)]

    @property
    def summary(self) -> str:
        hits = format_count(self.hits, "Hit")
        if self.heals == "another":
            return f"A friend whom you touch regains {hits}."
        return f"Regain {hits}. Between rounds it works at 0 Hits, barring a Damage Setback."


class Escalation(NamedSchtick):
    effect: Literal["escalation"]
    kind: Literal["limit-break"] = "limit-break"
    bonus: Amount
    most: Amount

    @property
    def summary(self) -> str:
        bonus, max_bonus = format_signed(self.bonus), format_signed(self.most)
        return f"{bonus} to all your skills for the scene, up to {max_bonus}."


Schtick = Strike | Guard | Focusing | Finisher | Stance | Recovery | Escalation
