"""The scene editor of a room's owner, which shows no fighter that is hidden from them."""

from rulebook.catalogue.schema import Character
from rulebook.fight.fight import Fight
from widgets.rooms.table.known_fight import BLOCKED_MESSAGE, build_known_fight, can_hide_fighters
from widgets.views.editor.editor import SceneEditor
from widgets.views.editor.fighter_form import FighterField
from widgets.views.messages import Request
from widgets.views.story import Viewer, get_hidden_names, mentions_name


class TableEditor(SceneEditor):
    is_shared = True

    def __init__(self, fight: Fight, request: Request, viewer: Viewer) -> None:
        super().__init__(fight, request)
        self._viewer = viewer

    @property
    def fighters(self) -> list[Character]:
        hidden_names = get_hidden_names(self.fight, self._viewer)
        return [fighter for fighter in super().fighters if fighter.name not in hidden_names]

    def redact_fight(self, fight: Fight) -> Fight:
        return build_known_fight(fight, get_hidden_names(fight, self._viewer)) or fight

    def redact_refusal(self, message: str) -> str:
        hidden_names = get_hidden_names(self.fight, self._viewer)
        return BLOCKED_MESSAGE if mentions_name(message, hidden_names) else message

    def build_fields(self, fight: Fight, name: str) -> dict[str, FighterField]:
        """Omit `side` if fighters can hide, because each side sees its own hidden fighters."""
        fields = super().build_fields(fight, name)
        if self._viewer is not None and can_hide_fighters(fight):
            del fields["side"]
        return fields
