"""Groups the concurrent requests for one key into batches."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

_BATCH_INTERVAL_SECONDS = 0.03
"""Lets a burst collect in an empty queue. Each batch costs a write and a redraw of the wall."""


class BatchQueue[Item, Result]:
    """`process_batch` takes a key and its queued items, in order of arrival.

    It returns a result or an exception for each item of a prefix, which may be empty. The other
    items stay queued for the next call. If it raises, the whole batch fails.
    """

    def __init__(
        self, process_batch: Callable[[str, list[Item]], Awaitable[Sequence[Result | Exception]]]
    ) -> None:
        self._process_batch = process_batch
        self._queues: dict[str, list[tuple[Item, asyncio.Future[Result | Exception]]]] = {}
        self._drain_tasks: dict[str, asyncio.Task[None]] = {}

    async def submit_item(self, key: str, item: Item) -> Result:
        """Return the result for `item`. Cancelling this call does not withdraw `item`."""
        if key not in self._queues:
            self._queues[key] = []
            self._drain_tasks[key] = asyncio.create_task(self._drain_queue(key))
        future = asyncio.Future[Result | Exception]()
        self._queues[key].append((item, future))
        outcome = await future
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _drain_queue(self, key: str) -> None:
        queue = self._queues[key]
        while items := [item for item, _ in queue]:
            try:
                outcomes = await self._process_batch(key, items)
            except Exception as error:
                outcomes = [error] * len(items)
            for outcome in outcomes:
                _, future = queue.pop(0)
                if not future.cancelled():
                    future.set_result(outcome)
            await asyncio.sleep(0 if queue else _BATCH_INTERVAL_SECONDS)
        del self._queues[key], self._drain_tasks[key]
