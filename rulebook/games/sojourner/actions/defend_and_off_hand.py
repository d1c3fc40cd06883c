"""The instants that accompany an Attack: Defend and Off-Hand Attack."""

from typing import Annotated, Any, Literal

from rulebook.authoring import Controls, Flag, Modifier, Pick, Verdict, rule
from rulebook.games.sojourner.actions.attacks import (
    ATTACKER,
    BLADE,
    BOW,
    ITEM,
    AttackInputs,
    resolve_on_panel,
)
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import Attack, Defend, OffHandAttack
from rulebook.games.sojourner.inputs import TARGET, relabel_for_defender
from rulebook.games.sojourner.mechanics.attack_declaration import DeclaredAttack, declare_attack
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.limits import (
    pay_for_ability,
    refuse_ability_if,
    use_ability,
)

_SHOT_DISTANCE = 2


class AnyAttackInputs(AttackInputs):
    attack: Annotated[
        Literal["strike", "jab", "wrestle", "shoot"],
        Pick("Attack", "A shot is made from a short way off."),
    ] = "strike"

    def build_declaration(
        self, table: Table, penalties: tuple[Modifier, ...] = (), **state: Any
    ) -> tuple[RuleContext, DeclaredAttack]:
        weapon = {"strike": BLADE, "shoot": BOW}.get(self.attack)
        distance = _SHOT_DISTANCE if weapon is BOW else 1
        held = (weapon or BLADE,)
        context = self.build_attack_context(table, distance, (ITEM,), held=held, **state)
        action = table.data.get_entry(self.attack, Attack)
        declared = declare_attack(context, action, ATTACKER, TARGET, weapon, penalties=penalties)
        return context, declared


class DefendInputs(AnyAttackInputs):
    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        del controls["assisted"], controls["exposed"]
        return relabel_for_defender(controls, "Your Reflex or Might", "Attacker")


@rule
def defend(inputs: DefendInputs, action: Defend, table: Table) -> Verdict:
    context, declared = inputs.build_declaration(table)
    context.reader = TARGET
    use_ability(context, TARGET, action)
    return resolve_on_panel(context, declared, inputs.defense)


class OffHandInputs(AnyAttackInputs):
    attacked: Annotated[
        bool, Flag("You just attacked", "Your action went on a basic Attack a moment ago.")
    ] = True
    other_hand: Annotated[
        bool, Flag("With the other hand", "A second weapon, or an empty hand for a Brawl.")
    ] = True
    flourished: Annotated[bool, Flag("Flourish used", "You have used one this round.")] = False


@rule
def off_hand_attack(inputs: OffHandInputs, action: OffHandAttack, table: Table) -> Verdict:
    refuse_ability_if(action, not inputs.attacked, "It must follow an action spent on an Attack.")
    refuse_ability_if(action, not inputs.other_hand, "It needs another weapon, or an empty hand.")
    flourish = frozenset(["flourish"] * inputs.flourished)
    context, declared = inputs.build_declaration(table, (action.penalty,), spent=flourish)
    pay_for_ability(context, ATTACKER, action, action.stress)
    return resolve_on_panel(context, declared, inputs.defense)
