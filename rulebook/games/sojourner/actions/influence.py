"""The five Influence actions, which share one rule, and Focus."""

from dataclasses import replace
from typing import Annotated, Any

from rulebook.authoring import Controls, Flag, Number, Pick, Verdict, format_count, get_names, rule
from rulebook.games.sojourner.data import Item, Sojourner, Table
from rulebook.games.sojourner.entries import Influence, Rolled
from rulebook.games.sojourner.inputs import (
    ALLY,
    TARGET,
    OpposedInputs,
    create_boon_grant,
    relabel_for_defender,
)
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.influence import (
    DeclaredInfluence,
    get_influence_range,
    resolve_influence,
)
from rulebook.games.sojourner.mechanics.limits import refuse_ability_if, use_ability

SPEAKER = "The speaker"
_EXTRA_TARGET_NAMES = ("The second target", "The third target")


class InfluenceInputs(OpposedInputs):
    distance: Annotated[int, Number("Distance", "The spaces to the target.", 1, 40)] = 1
    reach: Annotated[int, Number("Your reach", "That of your melee weapon.", 1, 5, ours=True)] = 1
    armed: Annotated[bool, Flag("Target holds a weapon", "Then they can let go of it.")] = True
    secrets: Annotated[
        bool, Flag("Target has a secret", "A weakness or special ability that is still unknown.")
    ] = True
    centered: Annotated[bool, Flag("Centered", "The target took the Center boon lately.")] = False
    others: Annotated[
        int, Number("Others in range", "More creatures like the target, for Mass Influence.", 0, 2)
    ] = 2

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        controls["defender_skill"] = replace(
            controls["defender_skill"], label="Target's Discipline"
        )
        is_relevant = {
            "reach": action.spaces is None,
            "secrets": "unveil" in action.responses,
            "armed": bool({"fumble", "disarm"}.intersection(action.responses)),
        }
        offered = {name: c for name, c in controls.items() if is_relevant.get(name, True)}
        return super().select_controls(offered, action, data)

    def build_influence_context(self, table: Table) -> RuleContext:
        weapon = Item(name="Weapon", kind="flex", reach=self.reach)
        grants = (create_boon_grant(table.data, "center"),) * self.centered
        target = self.create_target(
            TARGET, grants, held=(weapon,) * self.armed, secrets=int(self.secrets)
        )
        others = (target._replace(name=name) for name in _EXTRA_TARGET_NAMES[: self.others])
        speaker = self.create_creature(SPEAKER, held=(weapon,))
        return RuleContext(table, (speaker, target, *others, ALLY), self.distance)


def _resolve_on_panel(context: RuleContext, action: Influence) -> Verdict:
    spaces = get_influence_range(action, context[SPEAKER])
    reason = f"It reaches only {format_count(spaces, 'space')}."
    refuse_ability_if(action, context.distance > spaces, reason)
    use_ability(context, SPEAKER, action)
    verdict = resolve_influence(context, DeclaredInfluence(action, SPEAKER, TARGET))
    context.table.record(target_stress=context.stress_taken[TARGET])
    return verdict


@rule
def influence(inputs: InfluenceInputs, action: Influence, table: Table) -> Verdict:
    return _resolve_on_panel(inputs.build_influence_context(table), action)


def _get_influence_options(data: Sojourner) -> dict[str, str]:
    return get_names(data.get_entries(Influence))


class FocusInputs(InfluenceInputs):
    influence: Annotated[
        str, Pick("Influence", "What is tried on you.", source=_get_influence_options)
    ] = "taunt"

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        for name in ("reach", "secrets", "armed"):
            del controls[name]
        controls["others"] = replace(
            controls["others"],
            label="Allies in range",
            help="They can assist, and Mass Influence can reach them.",
        )
        controls["centered"] = replace(controls["centered"], help="You took Center lately.")
        return relabel_for_defender(controls, "Your Discipline", "Speaker")


@rule
def focus(inputs: FocusInputs, action: Rolled, table: Table) -> Verdict:
    context = inputs.build_influence_context(table)
    context.reader = TARGET
    use_ability(context, TARGET, action)
    return _resolve_on_panel(context, table.data.get_entry(inputs.influence, Influence))
