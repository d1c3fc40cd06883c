"""Wakes the requests that wait for a room to change."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from widgets.rooms.errors import RoomError, RoomStoreError
from widgets.rooms.room import Room
from widgets.rooms.stores.base import RoomStore

_POLL_SECONDS = 0.1


@dataclass(eq=False)
class _Subscription:
    """`version` is that of the last room that `is_relevant` rejected."""

    version: int
    is_relevant: Callable[[Room], bool]
    event: asyncio.Event = field(default_factory=asyncio.Event)
    changed_room: Room | None = None


class ChangeNotifier:
    """This process publishes its own writes. It finds other replicas' writes by polling.

    One query reads the versions of all subscribed rooms. Unlike a message from the store, a poll
    cannot be lost during a reconnection.
    """

    def __init__(self, store: RoomStore) -> None:
        self._store = store
        self._subscriptions: dict[str, set[_Subscription]] = {}
        self._poll_task: asyncio.Task[None] | None = None

    async def wait_for_change(
        self, room: Room, is_relevant: Callable[[Room], bool], timeout_seconds: float
    ) -> Room | None:
        """Return a later version of `room` that `is_relevant`; `None` on deletion or timeout."""
        subscription = _Subscription(room.version, is_relevant)
        subscriptions = self._subscriptions.setdefault(room.code, set())
        subscriptions.add(subscription)
        if self._poll_task is None or self._poll_task.done():
            self._poll_task = asyncio.create_task(self._poll_store())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(subscription.event.wait(), timeout_seconds)
        finally:
            subscriptions.remove(subscription)
            if not subscriptions:
                del self._subscriptions[room.code]
        return subscription.changed_room

    def publish_change(self, code: str, room: Room | None) -> None:
        """`room` is `None` if it was deleted or cannot be read."""
        for subscription in self._subscriptions.get(code, ()):
            if room is None or subscription.is_relevant(room):
                # A slow poll may have read an earlier version than the subscriber has.
                is_later = room and room.version > subscription.version
                subscription.changed_room = room if is_later else None
                subscription.event.set()
            else:
                subscription.version = room.version

    async def _poll_store(self) -> None:
        while self._subscriptions:
            with suppress(RoomStoreError):
                versions = await self._store.read_versions(list(self._subscriptions))
                await asyncio.gather(*map(self._publish_stored_room, self._find_outdated(versions)))
            await asyncio.sleep(_POLL_SECONDS)

    def _find_outdated(self, versions: dict[str, int]) -> list[str]:
        return [
            code
            for code, subscriptions in self._subscriptions.items()
            if any(each.version != versions.get(code) for each in subscriptions)
        ]

    async def _publish_stored_room(self, code: str) -> None:
        room = None
        with suppress(RoomError):  # Each subscriber reads the room again, and reports the error.
            room = await self._store.read_room(code)
        self.publish_change(code, room)
