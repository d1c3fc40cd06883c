"""`Fight`: an immutable setup and move log, from which undo, replay and links are derived."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Any

from rulebook.catalogue.schema import SIDES, Character, Scene, Side
from rulebook.checkpoints import checkpoint
from rulebook.display import HtmlReprMixin
from rulebook.engine.controls import Control, Values
from rulebook.engine.dice_source import DiceSource, read_seed
from rulebook.engine.results import Choice, Option, Resolution, Verdict
from rulebook.engine.rolling import RollingTable, get_open_option
from rulebook.engine.table import Table
from rulebook.errors import RefusedError, look_up, require
from rulebook.fight import corrections
from rulebook.fight.cast import read_cast
from rulebook.fight.coaching import choices, coach, levels
from rulebook.fight.coaching.forecast import Forecast
from rulebook.fight.coaching.forecast_policy import ForecastPolicy
from rulebook.fight.coaching.play_out import TIMES_CONTROL, PlayOut, play_once
from rulebook.fight.coaching.position import Position, read_params
from rulebook.fight.coaching.review import Review
from rulebook.game.errata import REVISION, Erratum
from rulebook.game.fight_rules import GM, MAX_MOVE_COUNT, FightRules, Turn, find_open_move
from rulebook.game.loaded_game import LoadedGame
from rulebook.game.meters import MeterValues
from rulebook.game.moves import FightMove, Hint, LogEntry, Move, MoveSpec, OpenOptions
from rulebook.text import format_count

MAX_REVIEWED_MOVE_COUNT = 100


@dataclass(frozen=True)
class Fight(HtmlReprMixin):
    game: LoadedGame = field(repr=False, compare=False)
    rules: FightRules[Any, Any] = field(repr=False, compare=False)
    scene_id: str
    cast: tuple[Character, ...] = field(repr=False)
    opening: Any = field(repr=False)
    log: tuple[LogEntry, ...] = field(default=(), repr=False)
    seed: int | None = field(default=None, compare=False)

    @classmethod
    def begin(
        cls,
        game: LoadedGame,
        scene_id: str,
        cast: Iterable[Character | Mapping[str, object]] | None = None,
        rulings: object = None,
        seed: int | None = None,
        revision: int = REVISION,
    ) -> Fight:
        rules = game.get_fight_rules(scene_id.partition("/")[2], rulings, revision)
        scene = rules.scene
        fighters = read_cast(
            game.read_character, scene.cast if cast is None else cast, rules.max_fighter_count
        )
        return cls(game, rules, scene_id, fighters, rules.create_state(fighters), seed=seed)

    def __repr__(self) -> str:
        turn = self.why if self.over else f"{self.actor} to {'choose' if self.pending else 'move'}."
        return f"<Fight {self.scene_id} after {format_count(len(self.log), 'move')}: {turn}>"

    @property
    def scene(self) -> Scene:
        scene: Scene = self.rules.scene
        return scene

    @property
    def rulings(self) -> Mapping[str, str]:
        return self.rules.rulings

    @property
    def revision(self) -> int:
        """The revision of its rules. A stored fight retains the revision that it began with."""
        return self.rules.revision

    @property
    def unapplied_errata(self) -> tuple[Erratum, ...]:
        return tuple(each for each in self.rules.errata if not each.applies_to(self.revision))

    @property
    def state(self) -> Any:
        """The game-specific state. It excludes a move whose choice is still pending."""
        return self.log[-1].state if self.log else self.opening

    @property
    def result(self) -> Resolution | None:
        """The resolution of the last move."""
        return self.log[-1].resolution if self.log else None

    @property
    def pending(self) -> Choice | None:
        return self.result.pending if self.result else None

    @cached_property
    def turn(self) -> Turn:
        if self.pending:
            turn = Turn(self.pending.who, self.pending.prompt)
        else:
            turn = self.rules.get_turn(self.state)
        if turn.actor is not None and len(self.log) >= MAX_MOVE_COUNT:
            return Turn(
                None, f"Nobody has won after {MAX_MOVE_COUNT} moves, the most that a fight holds."
            )
        return turn

    @property
    def actor(self) -> str | None:
        """The name of the fighter who must move or choose; `None` once the fight is over."""
        return self.turn.actor

    @property
    def why(self) -> str:
        return self.turn.why

    @property
    def over(self) -> bool:
        return self.actor is None

    def side_of(self, name: str | None) -> Side | None:
        fighters = (*self.rules.get_fighters(self.state), *self.cast)
        return next((fighter.side for fighter in fighters if fighter.name == name), None)

    @property
    def meters(self) -> MeterValues:
        """Each fighter's damage, wounds, Hits or Stress. A condition is 0 or 1."""
        return self.rules.read_meters(self.state)

    @property
    def settled(self) -> bool:
        """Whether no reaction, choice or further attack of an action is pending."""
        return self.over or (self.pending is None and self.rules.is_settled(self.state))

    @property
    def winner(self) -> Side | None:
        return self.rules.get_turn(self.state).winner

    def corrections(self) -> tuple[Option, ...]:
        """Return the game master's corrections, which `apply` accepts like any other move."""
        return tuple(move.to_option() for move in self._generate_corrections())

    def options(self) -> tuple[Option, ...]:
        """Return the moves, open ones first, or the answers to the pending choice."""
        if self.over:
            return ()
        options = self.pending.options if self.pending else self.rules.generate_options(self.state)
        with self.game.guard_rule():
            return tuple(sorted(options, key=lambda option: option.closed is not None))

    def apply(
        self,
        move: str | Option | Move,
        /,
        *,
        dice: Iterable[int] | str | None = None,
        seed: int | None = None,
        **params: object,
    ) -> Fight:
        """Return the fight after `move`. Omitted `params` take their defaults."""
        if dice is None and seed is None and self.seed is not None:
            dice_source = DiceSource(rng=Random(f"{self.seed}/{len(self.log)}"))
        else:
            dice_source = DiceSource.from_arguments(dice, seed)
        return self.play(*_unpack_move(move, params), dice_source)

    def play(self, move_id: str, params: Mapping[str, object], dice_source: DiceSource) -> Fight:
        actor, option, spec = self._get_open_move(move_id)
        values = read_params(option.params, params)
        if spec and spec.is_sparse:
            values = {name: values[name] for name in params}
        entry = self._resolve_move(actor, option, Move(option.id, values), spec, dice_source)
        return replace(self, log=(*self.log, entry))

    def undo(self) -> Fight:
        if not self.log:
            raise RefusedError("There is no move to undo.")
        return replace(self, log=self.log[:-1])

    def rewound(self, moves: int) -> Fight:
        """Return the fight as it was after the first `moves` moves."""
        return replace(self, log=self.log[:moves])

    def spar(self, *, level: str = levels.NORMAL) -> Move:
        """Return the sparring partner's move for the actor, at `level`: easy, normal or hard.

        The result depends only on `level` and the fight so far.
        """
        side_levels, actor = levels.read_side_levels(level), self._require_actor()
        actor_level = levels.get_actor_level(self.rules, self.state, actor, side_levels)
        if actor_level == levels.HARD:
            return self.hint().move
        if self.pending:
            return Move(self.rules.policy.choose_option(self.state, self.pending))
        mistake_rng = (
            Random(repr([entry.rolls for entry in self.log]))
            if actor_level == levels.EASY
            else None
        )
        options = OpenOptions(self.rules, self.state, actor)
        with self.game.guard_rule():
            return levels.choose_move(self.rules, self.state, options, actor_level, mistake_rng)

    def params_for(self, move_id: str, values: Values) -> tuple[Control, ...]:
        """Return an open move's controls, each restricted by the `values` of the earlier ones."""
        _, option, spec = self._get_open_move(move_id)
        return spec.narrow(values) if spec and spec.narrow else option.params

    def hint(self) -> Hint:
        """Return a suggested move for the actor, with its reason."""
        actor, policy = self._require_actor(), self.rules.policy
        with self.game.guard_rule():
            if self.pending and isinstance(policy, ForecastPolicy):
                positions = [self.get_position(Move(option.id)) for option in self.pending.open]
                return policy.suggest_answer(self.pending, positions)
            if self.pending:
                return policy.suggest_option(self.state, self.pending)
            options = OpenOptions(self.rules, self.state, actor)
            return policy.suggest_move(self.state, options)

    def forecast(self, move: str | Option | Move, /, **params: object) -> Forecast:
        """Return the exact forecast of a move or an answer. The arguments are those of `apply`."""
        move_id, raw_values = _unpack_move(move, params)
        require(not _is_correction(move_id), "A correction has no forecast.")
        actor, option, _ = self._get_open_move(move_id)
        move = Move(option.id, read_params(option.params, raw_values))
        position = coach.build_position(self.rules, self.opening, self.log, move)
        with self.game.guard_rule():
            return coach.build_forecast(position, option.who or actor)

    def play_out(
        self,
        times: int = 1000,
        *,
        seed: int | None = None,
        level: str | Mapping[str, str] = levels.NORMAL,
    ) -> PlayOut:
        """Count each side's wins when the sparring partner finishes the fight `times` times.

        `level` is that of both sides, or a mapping by side, such as `{"foes": "hard"}`.
        """
        run_indices, given_seed = range(int(TIMES_CONTROL.read(times))), read_seed(seed)
        play = partial(
            play_once,
            self.get_position(),
            Random().getrandbits(32) if given_seed is None else given_seed,
            levels=levels.read_side_levels(level),
        )
        with self.game.guard_rule():
            return PlayOut.from_runs(map(play, run_indices))

    def review(self, side: Side | None = None) -> Review:
        """Return the unspent actions so far, each side's luck, and the turning points.

        With a `side`, the choices are only that side's, and its moves are also played out.
        """
        decisions = self.list_decisions(side and look_up("side", side, {s: s for s in SIDES}))
        with self.game.guard_rule():
            review = coach.review_log(self.rules, self.opening, self.log)
            mistakes = choices.find_mistakes(decisions) if side else []
        return review.add_choices([*choices.list_unspent_actions(decisions), *mistakes])

    def list_decisions(self, side: Side | None) -> list[choices.Decision]:
        """Return the moves that differ from the hint, of the last `MAX_REVIEWED_MOVE_COUNT`."""
        indices = [
            index
            for index, entry in enumerate(self.log)
            if side is None or self.side_of(entry.actor) == side
        ]
        return list(filter(None, map(self.find_decision, indices[-MAX_REVIEWED_MOVE_COUNT:])))

    def find_decision(self, index: int) -> choices.Decision | None:
        """Compare the move at `index` with its hint, unless that is the same move or untaught."""
        checkpoint()
        before, entry = self.rewound(index), self.log[index]
        side = before.side_of(entry.actor)
        if side is None or entry.actor != before.actor:
            return None
        hint = before.hint().move
        taught_ids = self.rules.get_taught_moves(side)
        if hint.id == entry.move.id or (taught_ids and hint.id not in taught_ids):
            return None
        label = before._get_open_move(hint.id)[1].label
        positions = map(before.get_position, (entry.move, hint))
        return choices.Decision(index, entry, side, label, *positions)

    def get_position(self, move: Move | None = None) -> Position:
        """Return the position without the log, with `move` (a move or an answer) pending."""
        if move:
            move = Move(move.id, read_params(self._get_open_move(move.id)[1].params, move.params))
        return coach.build_position(self.rules, self.opening, self.log, move)

    def _get_open_move(self, move_id: str) -> tuple[str, Option, MoveSpec[Any] | None]:
        """Return the move's actor, its option, and its spec (`None` for an answer to a choice)."""
        if _is_correction(move_id):
            require(self.rules.editor, "This game's fights offer no corrections.")
            require(
                len(self.log) < MAX_MOVE_COUNT, f"A fight holds at most {MAX_MOVE_COUNT} moves."
            )
            actor, (fight_move, spec) = GM, find_open_move(self._generate_corrections, move_id)
        else:
            actor = self._require_actor()
            if self.pending:
                return actor, get_open_option(move_id, self.pending.options), None
            fight_move, spec = self.rules.get_open_move(self.state, move_id)
        return actor, fight_move.to_open_option(spec), spec

    def _generate_corrections(self) -> Iterable[FightMove[Any]]:
        moves = corrections.generate_corrections(self.rules, self.state)
        return (
            moves
            if self.settled
            else (replace(move, build_spec=_refuse_while_unsettled) for move in moves)
        )

    def _require_actor(self) -> str:
        actor, why, _ = self.turn
        if actor is None:
            raise RefusedError(f"The fight is over. {why}")
        return actor

    def _resolve_move(
        self,
        actor: str,
        option: Option,
        move: Move,
        spec: MoveSpec[Any] | None,
        dice_source: DiceSource,
    ) -> LogEntry:
        original_move, action, earlier_roll_count = move, option.action or "", 0
        answers: Sequence[str] = ()
        if self.result and self.pending:
            original_move, action = self.log[-1].original_move, self.result.action
            earlier_roll_count = len(self.result.rolls)
            dice_source = DiceSource(self.result.dice + dice_source.given, dice_source.rng)
            answers = (*self.result.choices, option.id)
        state = self.state

        def play_move(table: Table[Any]) -> Verdict:
            nonlocal state
            state, verdict = self.rules.apply(state, original_move, table, spec)
            return verdict

        table = RollingTable(self.game.data, self.rulings, dice_source, answers)
        with self.game.guard_rule():
            resolution = table.resolve(action, original_move.params, play_move)
        rolls = tuple(roll.faces for roll in resolution.rolls[earlier_roll_count:])
        entry = LogEntry(
            option.who or actor, option.label, move, original_move, rolls, resolution, state
        )
        stock_state = self.log[-1].stock_state if self.log else None
        return self.game.mark_move(entry, self.rules, self.cast, self.state, stock_state)


def _unpack_move(
    move: str | Option | Move, params: Mapping[str, object]
) -> tuple[str, Mapping[str, object]]:
    if isinstance(move, Move):
        return move.id, {**move.params, **params}
    return move.id if isinstance(move, Option) else move, params


def _is_correction(move_id: object) -> bool:
    return isinstance(move_id, str) and move_id.startswith(corrections.CORRECTION_PREFIX)


def _refuse_while_unsettled() -> MoveSpec[Any]:
    raise RefusedError("An action is under way. Finish it, or undo it, first.")
