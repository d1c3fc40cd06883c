"""Replays a fight's link for a view, and reports any part that the rules no longer reproduce."""

from dataclasses import dataclass, replace

from rulebook.book.book import Book
from rulebook.book.links import FightLink, compute_result_digest
from rulebook.fight.fight import Fight
from rulebook.text import format_count, format_list, to_sentence_case
from widgets.views.messages import OPEN, ORIGINAL_REPLACED, Reply, Request

_MAX_LISTED_MOVE_COUNT = 8
_REWINDING_VERBS = ("restart", "replay")


@dataclass(frozen=True)
class Replay:
    """`notice` says how `fight` differs from the link. It `is_truncated` if moves are missing."""

    fight: Fight
    notice: str = ""
    is_truncated: bool = False

    def restrict_request(self, request: Request) -> Request:
        """Only open the fight if `request` is for a position that the replay did not reach."""
        if not self.is_truncated or request.extra_keys or request.verb in _REWINDING_VERBS:
            return request
        return Request(state=request.state, stored=request.stored, press=OPEN)

    def annotate_reply(self, reply: Reply) -> Reply:
        if not self.notice:
            return reply
        return replace(reply, notices=(self.notice,), erased=reply.erased or ORIGINAL_REPLACED)


def replay_link(book: Book, link: FightLink) -> Replay:
    fight, refusal = link.replay(book)
    if refusal:
        return Replay(fight, _describe_truncation(book, link, fight), is_truncated=True)
    if compute_result_digest(entry.resolution for entry in fight.log) != link.result:
        return Replay(fight, "This was made with other rules: its dice now give other results.")
    return Replay(fight)


def _describe_truncation(book: Book, link: FightLink, fight: Fight) -> str:
    actions, unplayed = fight.game.data.actions, link.moves[len(fight.log) :]
    labels = [
        actions[move.id].name if move.id in actions else to_sentence_case(move.id)
        for move in unplayed[:_MAX_LISTED_MOVE_COUNT]
    ]
    if len(unplayed) > len(labels):
        labels.append("more")
    position = f"after move {len(fight.log)}" if fight.log else "at its start"
    cause = (
        "The rest needs the house file that it was played under."
        if any(link.find_changed_houses(book).values())
        else "These rules do not allow the next move."
    )
    return (
        f"This fight opens {position}. {cause} "
        f"Not played: {format_count(len(unplayed), 'move')}, {format_list(labels)}."
    )
