"""Sojourner's errata, which are disabled for links from an earlier revision."""

from rulebook.authoring import Erratum

SAFE_BOUND_MOVES = Erratum(2, "The move that Flee or Rile forces draws no Attack from Hold Ground.")
BONDS_LAST = Erratum(
    2, "A bond lasts until its action or maneuver is used, and Thrash's edge meets that Attack."
)
SEVERAL_HOLDERS = Erratum(2, "Several creatures can grapple one, and an Escape breaks one hold.")
JUMP_IN_ANY_MOVE = Erratum(2, "A Sprint, or any move at half Speed, can include a jump.")
COVER_LASTS = Erratum(2, "Take Cover lasts through a move along the same cover.")
BRAWL_IS_ONE_ACTION = Erratum(2, "For Be Obvious, Jab and Wrestle are the same action.")
NO_STACKING = Erratum(2, "A boon's or a choice's edge is renewed by another like it, not doubled.")
ONE_QUICK_RALLY = Erratum(2, "Quick Rally is an instant, and so works once in a round.")
TUMBLE_THROUGH_HAZARDS = Erratum(2, "A Tumble can pass through a hazard.")
DEFEAT_ENDS_EFFECTS = Erratum(
    2, "A bond to a defeated creature ends, and what was to last until its turn ends on time."
)
NO_UNLISTED_REQUIREMENTS = Erratum(
    2, "Stand Up, Drop Prone and Hold Breath are open whatever your status."
)
MOUNT_SHARES_RIDER_TURN = Erratum(
    3, "A mount's turn is its rider's, so its cover and Hold Ground outlast the end of the round."
)
GRAPPLED_RIDER_PINS_MOUNT = Erratum(3, "A mount cannot move while its rider is grappled.")
MOVEMENT_BONDS_PERSIST = Erratum(
    3, "Flee and Rile wait while a creature cannot move, and a rider keeps them by Steer Mount."
)
BONDS_APPLY_TO_MOUNTS = Erratum(3, "A mount's own bonds last until it is guided, and then hold.")
DECLARED_MANEUVER_USES_ACTION = Erratum(
    3, "A maneuver declared for Be Obvious takes the action, unless you say otherwise."
)
ESCAPE_SATISFIES_THRASH = Erratum(3, "An Escape from the taunter is an Attack, and keeps Thrash.")
HOLD_GROUND_TRIGGERS_PER_SPACE = Erratum(
    3, "An Attack from Hold Ground that you let go is offered again at the next space in reach."
)
DISMOUNT_TRIGGERS_HOLD_GROUND = Erratum(
    3, "Leaving a mount's space draws an Attack from Hold Ground."
)
MOUNT_MOVE_REVEALS_RIDER = Erratum(3, "A hidden rider is seen once the mount leaves the cover.")

ERRATA = (
    SAFE_BOUND_MOVES,
    BONDS_LAST,
    SEVERAL_HOLDERS,
    JUMP_IN_ANY_MOVE,
    COVER_LASTS,
    BRAWL_IS_ONE_ACTION,
    NO_STACKING,
    ONE_QUICK_RALLY,
    TUMBLE_THROUGH_HAZARDS,
    DEFEAT_ENDS_EFFECTS,
    NO_UNLISTED_REQUIREMENTS,
    MOUNT_SHARES_RIDER_TURN,
    GRAPPLED_RIDER_PINS_MOUNT,
    MOVEMENT_BONDS_PERSIST,
    BONDS_APPLY_TO_MOUNTS,
    DECLARED_MANEUVER_USES_ACTION,
    ESCAPE_SATISFIES_THRASH,
    HOLD_GROUND_TRIGGERS_PER_SPACE,
    DISMOUNT_TRIGGERS_HOLD_GROUND,
    MOUNT_MOVE_REVEALS_RIDER,
)
