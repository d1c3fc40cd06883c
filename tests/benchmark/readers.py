"""Simulated readers on loopback, which send a browser's presses, batches and extras."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp
from selectolax.lexbor import LexborHTMLParser

THINK_TIME_SECONDS = (1, 5)
TIMEOUT = aiohttp.ClientTimeout(30)
REQUEST_ERRORS = (aiohttp.ClientError, TimeoutError)
EXTRA_BATCH_SIZE = 4
COLLAPSED_SELECTOR = "details:not([open]) > :not(summary)"
VISIBLE_SELECTOR = f":not({COLLAPSED_SELECTOR}, {COLLAPSED_SELECTOR} *)"


@dataclass
class RequestStats:
    """Latencies in seconds by kind of request. Nothing is retried, so a 503 is a failure."""

    latencies: dict = field(default_factory=lambda: defaultdict(list))
    failures: list = field(default_factory=list)
    cancelled_extra_count: int = 0


class SimulatedReader:
    def __init__(self, url, stats, rng):
        self.client = aiohttp.ClientSession(url, timeout=TIMEOUT, raise_for_status=True)
        self.stats, self.rng = stats, rng
        self.panel = None

    async def open(self, address, selector):
        """Load `address`, and select a random panel that matches `selector`."""
        page = await self._send_request("page", "GET", address)
        self.panel = self.rng.choice(LexborHTMLParser(page).css(selector))

    async def press(self, kind, press, **raw_values):
        """Send `press`, and then each continuation until a sample's batches are complete."""
        while press is not None:
            reply = await self._post_panel_request(kind, press, raw_values)
            self.panel, raw_values = LexborHTMLParser(reply["html"]).body, {}
            more = self.panel.css_first("[data-continue]")
            press = more and more.attributes["data-continue"]

    async def wait_think_time(self):
        """Load extras during the think time, and cancel those still pending at its end."""
        loading = asyncio.create_task(self._load_extras())
        try:
            await asyncio.sleep(self.rng.uniform(*THINK_TIME_SECONDS))
        finally:
            self.stats.cancelled_extra_count += loading.cancel()

    def list_presses(self):
        buttons = self.panel.css(f"[data-press]:not([disabled]){VISIBLE_SELECTOR}")
        return [button.attributes["data-press"] for button in buttons]

    async def _load_extras(self):
        keys = _list_extra_keys(self.panel)
        with suppress(*REQUEST_ERRORS):
            while keys:
                reply = await self._post_panel_request(
                    "extra", f"extra:{' '.join(keys[:EXTRA_BATCH_SIZE])}", {}
                )
                filled = reply["extras"]
                if not filled:
                    self.stats.failures.append(f"extra: no answer to {keys[0]}")
                    return
                keys = [key for key in keys if key not in filled]
                keys += _list_extra_keys(LexborHTMLParser("".join(filled.values())))

    async def _post_panel_request(self, kind, press, raw_values):
        fields = _read_fields(self.panel) | raw_values
        request = {"state": fields.pop("rb.state"), "fields": fields, "press": press}
        return json.loads(await self._send_request(kind, "POST", "/api/panel", json=request))

    async def _send_request(self, kind, method, address, **request):
        start = time.perf_counter()
        try:
            async with self.client.request(method, address, **request) as response:
                text = await response.text()
        except REQUEST_ERRORS as failure:
            self.stats.failures.append(f"{kind}: {failure!r}")
            raise
        self.stats.latencies[kind].append(time.perf_counter() - start)
        return text


def _list_extra_keys(html):
    slots = html.css(f"[data-extra]{VISIBLE_SELECTOR}")
    return list(dict.fromkeys(slot.attributes["data-extra"] for slot in slots))


def _read_fields(panel):
    fields = {}
    for control in panel.css("[name]:is(input, select, textarea)"):
        attributes = control.attributes
        name, value, checked = (
            attributes["name"],
            attributes.get("value") or "",
            "checked" in attributes,
        )
        if "data-several" in attributes:
            fields[name] = fields.get(name, []) + [value] * checked
        elif attributes.get("type") == "checkbox":
            fields[name] = "yes" if checked else "no"
        elif control.tag == "select":
            option = control.css_first("[selected]") or control.css_first("option")
            fields[name] = option.attributes.get("value", option.text()) or ""
        elif checked or attributes.get("type") != "radio":
            fields[name] = value
    return fields
