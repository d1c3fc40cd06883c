"""A long chapter inserts its panels one by one. No way of reading it may miss one."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from tests.browser.interactions import click_button, open_chapter

CHAPTER = "/fatewalker/unarmed-strikes"
PANEL_COUNT = 14
DISABLE_IDLE_CALLBACKS = "window.requestIdleCallback = () => {};"


@contextmanager
def run_stalling_proxy(site):
    """Run a loopback proxy that pauses the chapter at its second panel until the event is set."""
    resume_event = threading.Event()

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
            with urlopen(Request(site.url + self.path, body)) as response:
                head, marker, rest = response.read().partition(b'<noscript class="held"')
                self.send_response(200)
                self.send_header("Content-Type", response.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(head)
            if marker:
                resume_event.wait(60)
                self.wfile.write(marker + rest)

        def do_POST(self):
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}", resume_event
        finally:
            resume_event.set()
            proxy.shutdown()


def test_the_first_panel_rolls_before_the_chapter_has_loaded(new_page, site):
    with run_stalling_proxy(site) as (url, resume_event):
        page = new_page(url)
        page.goto(CHAPTER, wait_until="commit")
        panels = page.locator("[data-action]")
        expect(page.locator(".output > [role=status]")).to_have_count(1)
        click_button(panels.first, "Roll")
        expect(panels.first.locator(".rb-outcome")).to_be_visible()
        assert page.evaluate("document.readyState") == "loading"
        resume_event.set()
        expect(panels).to_have_count(PANEL_COUNT)
        click_button(panels.last, "Roll")
        expect(page.locator(".rb-outcome")).to_have_count(2)


def test_without_scripts_every_panel_shows_its_odds(new_page, site):
    page = new_page(site.url, java_script_enabled=False)
    page.goto(CHAPTER)
    expect(page.locator("[data-action] .rb-odds:visible")).to_have_count(PANEL_COUNT)


def test_printing_does_not_wait_for_an_idle_callback(phone):
    phone.add_init_script(DISABLE_IDLE_CALLBACKS)
    phone.goto(CHAPTER)
    expect(phone.locator("[data-action]")).to_have_count(1)
    phone.pdf()
    expect(phone.locator("[data-action]")).to_have_count(PANEL_COUNT)


def test_a_jump_down_the_page_lands_on_its_heading_and_stays_there(desktop):
    desktop.add_init_script("window.requestIdleCallback = (go) => (window.onIdle = go);")
    desktop.goto(CHAPTER)
    # Simulate Safari, which has no scroll anchoring.
    desktop.evaluate("document.body.style.overflowAnchor = 'none'")
    desktop.locator(".outline a").nth(-3).click()
    expect(desktop.locator(":target")).to_be_in_viewport()
    desktop.evaluate("window.requestIdleCallback = (go) => setTimeout(go); onIdle()")
    expect(desktop.locator("[data-action]")).to_have_count(PANEL_COUNT)
    expect(desktop.locator(":target")).to_be_in_viewport()


def test_a_reload_restores_the_scroll_position(phone):
    open_chapter(phone, CHAPTER)
    roll = phone.locator('[data-press="roll"]').last
    roll.scroll_into_view_if_needed()
    phone.reload()
    expect(phone.locator("[data-action]")).to_have_count(PANEL_COUNT)
    expect(roll).to_be_in_viewport()
