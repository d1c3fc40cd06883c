"""Stores rooms in Redis or Valkey, for replicas on several machines. Needs the `redis` extra."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis

from widgets.rooms.errors import RoomStoreError
from widgets.rooms.room import Room
from widgets.rooms.stores.base import UNAVAILABLE_MESSAGE, RoomStore

TIMEOUT_SECONDS = 5

_MAX_CONNECTION_COUNT = 16
_ROOM_PREFIX = "rulebook:room:"
"""Each room is a hash with the fields `version` and `content`, and a time to live."""
_EXPIRY_INDEX = "rulebook:rooms"
"""A sorted set of room keys by expiry time, for counting them."""
_WRITE_SCRIPT = """
local room_key, expiry_index = unpack(KEYS)
local version, content, lifetime_ms, expires_at = unpack(ARGV)
if tonumber(redis.call('HGET', room_key, 'version') or 0) ~= version - 1 then return 0 end
redis.call('HSET', room_key, 'version', version, 'content', content)
redis.call('PEXPIRE', room_key, lifetime_ms)
redis.call('ZADD', expiry_index, expires_at, room_key)
return 1
"""

_logger = logging.getLogger(__name__)


class RedisStore(RoomStore):
    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            max_connections=_MAX_CONNECTION_COUNT,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
        )
        self._client = Redis.from_pool(pool)
        self._write_script = self._client.register_script(_WRITE_SCRIPT)
        self._is_failing = False

    async def read_room(self, code: str) -> Room | None:
        with self._convert_errors():
            content = await self._client.hget(_ROOM_PREFIX + code, "content")
        return Room.from_json(str(content), code) if content else None

    async def write_room(self, room: Room, lifetime: timedelta) -> bool:
        keys = [_ROOM_PREFIX + room.code, _EXPIRY_INDEX]
        lifetime_ms = lifetime // timedelta(milliseconds=1)
        expires_at = time.time() + lifetime.total_seconds()
        with self._convert_errors():
            return bool(
                await self._write_script(
                    keys, [room.version, room.to_json(), lifetime_ms, expires_at]
                )
            )

    async def delete_room(self, code: str) -> None:
        key = _ROOM_PREFIX + code
        pipeline = self._client.pipeline()
        pipeline.delete(key)
        pipeline.zrem(_EXPIRY_INDEX, key)
        with self._convert_errors():
            await pipeline.execute()

    async def read_versions(self, codes: list[str]) -> dict[str, int]:
        pipeline = self._client.pipeline(transaction=False)
        for code in codes:
            pipeline.hget(_ROOM_PREFIX + code, "version")
        with self._convert_errors():
            versions = await pipeline.execute()
        return {code: int(v) for code, v in zip(codes, versions, strict=True) if v}

    async def count_rooms(self) -> int:
        with self._convert_errors():
            return await self._client.zcount(_EXPIRY_INDEX, time.time(), "+inf")

    async def delete_expired_rooms(self) -> None:
        with self._convert_errors():
            await self._client.zremrangebyscore(_EXPIRY_INDEX, "-inf", time.time())

    async def close(self) -> None:
        await self._client.aclose()

    @contextmanager
    def _convert_errors(self) -> Iterator[None]:
        """Raise `RoomStoreError` for a `RedisError`. Log only the first of consecutive errors."""
        try:
            yield
        except RedisError as error:
            if not self._is_failing:
                _logger.error("rulebook: the room store failed: %s", error)
            self._is_failing = True
            raise RoomStoreError(UNAVAILABLE_MESSAGE) from None
        self._is_failing = False
