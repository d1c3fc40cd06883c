"""Suggests attacking the foe with the most threat per Hit, and dodging when it is cheap."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from rulebook.authoring import (
    DiceSource,
    Hint,
    Move,
    Option,
    QuietTable,
    format_count,
    format_signed,
)
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.fight.config import PASS, ROLL, WAIT, FightConfig, PricedSchtick
from rulebook.games.heroic_action.fight.legality import (
    find_refusal,
    get_due_kinds,
    list_targets,
    needs_target,
)
from rulebook.games.heroic_action.fight.sparring import SparringPolicy
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.attack import compute_wound_bonus
from rulebook.games.heroic_action.mechanics.dice import compute_bonus_chance
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.shots import is_action_lost
from rulebook.games.heroic_action.schticks import Kind

_EXPOSURE_COST = 0.2
"""The cost of having no reflexes, as a fraction of one Hit."""
_MINION_VALUE_FACTOR = 0.25
"""Multiplies a minion's value if the actor's side can shoot minions as a reflex."""
_FOCUS_BREAK_FACTOR = 2
"""The value, in Hits, of a wound that also breaks focus."""
_MIN_GUARD_GAIN = 0.02
"""The minimum reduction in wound probability for which a guard is suggested."""
_MIN_THREAT = 0.01


class PlannedAttack(NamedTuple):
    """`value` is the probability of a wound, times the value of one of the target's Hits."""

    value: float
    priced: PricedSchtick
    target: FighterState
    required_bonus: int


class HintPolicy(SparringPolicy):
    def suggest_move(self, state: FightState, options: Mapping[str, Option]) -> Hint:
        if state.actor is None:
            return Hint(Move("initiative"), "Nobody has shots until initiative is rolled.")
        table = QuietTable(
            self.config.data, self.config.rulings, DiceSource(), partial(self.choose_option, state)
        )
        return Adviser(self.config, state, state.actor, table).suggest_move()


@dataclass(frozen=True)
class Adviser:
    """Computes hints. `table` records no steps and is never asked to roll."""

    config: FightConfig
    state: FightState
    actor: FighterState
    table: Table

    def suggest_move(self) -> Hint:
        due = get_due_kinds(self.state)
        if not due:
            return Hint(Move(ROLL), "The reflexes are done, so the attack goes ahead.")
        return {
            "basic": self._suggest_basic_action,
            "reflex": self._suggest_reflex,
            "finishing": self._suggest_follow_up,
            "stance": self._suggest_stance,
            "limit-break": self._suggest_limit_break,
        }[due[0]]()

    def _suggest_basic_action(self) -> Hint:
        last_action = self.actor.counter <= self.config.data.get_shot_cost("basic")
        if last_action and self._list_open("limit-break"):
            return self._suggest_limit_break()
        if attack := self._find_best_attack("basic"):
            wait = self.config.data.tables.wait_shots
            if attack.target.guard.amount and not is_action_lost(
                self.config.data, self.actor, wait
            ):
                guard = f"{attack.target.name}'s {attack.target.guard.label}"
                return Hint(Move(WAIT), f"{guard} ends with this shot, and you have one to spare.")
            return self._create_attack_hint(attack)
        foe = self.state.list_foes(self.actor)[0]
        return Hint(
            Move("full-move"), f"Nobody is in reach, so run towards {foe.mid_sentence_name}."
        )

    def _suggest_reflex(self) -> Hint:
        actor, declared = self.actor, self.state.declared
        assert declared
        foe = self.state[declared.attacker]
        reflexes = self._list_open("reflex")
        if first := next((each for each in reflexes if each.schtick.effect == "strike"), None):
            return Hint(
                Move(first.key), f"You strike first, and a wound may stop {foe.mid_sentence_name}."
            )
        guards = [(each.schtick.bonus, each) for each in reflexes if each.schtick.effect == "guard"]
        if not guards:
            return Hint(Move(PASS), "Save your Limit Break for the end of your round.")
        bonus, guard = max(guards, key=lambda pair: pair[0])
        required_bonus = compute_wound_bonus(self.table, foe, actor, declared.strike)
        guarded = required_bonus + bonus - actor.dodge_bonus.amount
        last_hit = actor.hits == 1 < actor.max_hits
        if compute_bonus_chance(required_bonus) - compute_bonus_chance(guarded) < _MIN_GUARD_GAIN:
            return Hint(Move(PASS), f"{guard.schtick.name} would hardly change this attack's odds.")
        if is_action_lost(self.config.data, actor, guard.shots) and not last_hit:
            return Hint(Move(PASS), "A reflex now would cost you your last action of the round.")
        why = "You are on your last Hit" if last_hit else "It costs you no action"
        return Hint(
            Move(guard.key),
            f"{why}, and {foe.mid_sentence_name} then needs {format_signed(guarded)} from "
            "the dice to hurt you, "
            f"not {format_signed(required_bonus)}.",
        )

    def _suggest_follow_up(self) -> Hint:
        assert self.state.declared
        actor, foe = self.actor, self.state[self.state.declared.target]
        wants_focus = not actor.focused and self.config.list_known(actor, ("limit-break",))
        best = Hint(Move(PASS), "A follow-up gains you less than its shots are worth.")
        for priced in self._list_open("finishing", "focus"):
            schtick = priced.schtick
            finisher = schtick if schtick.effect == "finisher" else None
            if finisher and finisher.leaves == "paralyzed" and foe.focused:
                return Hint(Move(priced.key), f"{foe.name} is focused, and could get up again.")
            if wants_focus and (finisher is None or finisher.gives_focus):
                best = Hint(Move(priced.key), "Focus buys a Limit Break, on top of your actions.")
        return best

    def _suggest_stance(self) -> Hint:
        priced = self._list_open("stance")[0]
        return Hint(Move(priced.key), f"A stance costs no shots. {priced.summary}")

    def _suggest_limit_break(self) -> Hint:
        actor, value = self.actor, 0.0
        best = Hint(Move(PASS), "Keep your focus until a Limit Break can do some good.")
        if attack := self._find_best_attack("limit-break"):
            value, best = attack.value, self._create_attack_hint(attack)
        for priced in self._list_open("limit-break"):
            schtick = priced.schtick
            if schtick.effect == "recovery":
                aimed = needs_target(schtick)
                patient = (
                    list_targets(self.config, self.state, actor, schtick)[0] if aimed else actor
                )
                hits = min(schtick.hits, patient.max_hits - patient.hits)
                gain = hits * self._estimate_hit_value(patient._replace(hits=patient.hits + hits))
                move = Move(priced.key, {"target": patient.name} if aimed else {})
                hint = Hint(move, f"{patient.name} gets {format_count(hits, 'Hit')} back.")
            elif schtick.effect == "escalation":
                gain = 0
                hint = Hint(
                    Move(priced.key), "Every attack and your Dodge gain for the whole fight."
                )
            else:
                continue
            if gain >= value:
                value, best = gain, hint
        return best

    def _create_attack_hint(self, attack: PlannedAttack) -> Hint:
        target = attack.target
        reason = (
            f"{attack.priced.schtick.name} hurts {target.mid_sentence_name} if the dice give "
            f"{format_signed(attack.required_bonus)} or better, unless they defend. They have "
            f"{format_count(target.hits, 'Hit')} left, and a foe who is out does no more harm."
        )
        return Hint(Move(attack.priced.key, {"target": target.name}), reason)

    def _find_best_attack(self, kind: Kind) -> PlannedAttack | None:
        plans = (
            self._plan_attack(priced, target)
            for priced in self._list_open(kind)
            if priced.schtick.effect == "strike"
            for target in list_targets(self.config, self.state, self.actor, priced.schtick)
        )
        return max(plans, key=lambda plan: plan.value, default=None)

    def _plan_attack(self, priced: PricedSchtick, target: FighterState) -> PlannedAttack:
        strike = priced.schtick
        assert strike.effect == "strike"
        required_bonus = compute_wound_bonus(self.table, self.actor, target, strike)
        value = self._estimate_hit_value(target)
        if strike.breaks_focus and target.focused:
            value *= _FOCUS_BREAK_FACTOR
        if (
            self._strikes_minions_first
            and not self.config.data.tables.roles[target.sheet.role].named
        ):
            value *= _MINION_VALUE_FACTOR
        risk = _EXPOSURE_COST * self._estimate_hit_value(self.actor) if strike.exposes else 0
        return PlannedAttack(
            compute_bonus_chance(required_bonus) * value - risk, priced, target, required_bonus
        )

    @cached_property
    def _strikes_minions_first(self) -> bool:
        side = (self.actor, *self.state.list_friends(self.actor))
        reflexes = (
            each for f in side if f.standing for each in self.config.list_known(f, ("reflex",))
        )
        return any(each.schtick.effect == "strike" for each in reflexes)

    def _estimate_hit_value(self, fighter: FighterState) -> float:
        """Return one Hit's share of the side's Hits, plus its share of the side's threat."""
        side = [f for f in self.state.fighters if f.standing and f.side == fighter.side]
        if not side:
            return 1
        threats = self._threats
        harm = threats[fighter.name] / sum(threats[f.name] for f in side)
        return harm / max(fighter.hits, 1) + 1 / sum(f.hits for f in side)

    @cached_property
    def _threats(self) -> dict[str, float]:
        """Each fighter's highest probability of wounding the nearest foe."""
        return {fighter.name: self._estimate_threat(fighter) for fighter in self.state.fighters}

    def _estimate_threat(self, fighter: FighterState) -> float:
        foes = self.state.list_foes(fighter)
        if not foes:
            return 1
        strikes = (priced.schtick for priced in self.config.list_known(fighter, ("basic",)))
        required_bonus = min(
            compute_wound_bonus(self.table, fighter, foes[0], strike)
            for strike in strikes
            if strike.effect == "strike"
        )
        return max(compute_bonus_chance(required_bonus), _MIN_THREAT)

    def _list_open(self, *kinds: Kind) -> list[PricedSchtick]:
        config, state, actor = self.config, self.state, self.actor
        known = config.list_known(actor, kinds)
        return [each for each in known if find_refusal(config, state, actor, each.schtick) is None]
