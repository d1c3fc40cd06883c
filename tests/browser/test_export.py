"""An export in a subdirectory of a static host: server parity, offline use and updates."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook, new_raw_cell
from playwright.sync_api import expect

import rulebook
from rulebook.book.links import FightLink, RollLink
from tests.benchmark.export import CHAPTER as BENCHMARK_CHAPTER
from tests.browser.interactions import click_button, copy_link, get_input, wait_until_idle
from tests.exports import run_export, serve_static
from tests.installation import EXAMPLE_GAMES, build_wheel, copy_example_games, install_book
from tests.release import fixtures
from tests.server.links import SAMPLE_LINKS
from widgets.views import router
from widgets.views.balance.link import BalanceLink
from widgets.views.messages import OPEN, Request

pytestmark = pytest.mark.xdist_group("export")

ROOT = Path(__file__).parents[2]
BOOK = rulebook.load()
KICK_CHANGE = {"actions/kick/ticks": 4}
LONG_TIMEOUT = {"timeout": 90_000}
PANEL_REQUEST_SCRIPT = "request => exportedBook.engine.ask('panel', JSON.stringify(request))"
DELETE_CACHES = "async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))"
DELETE_ONE_ENTRY = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return cache.delete("/class/book/gempunks/booklet/");
}"""
OWN_SCRIPT = """<output id="count"></output>
<script>let count = 41; document.getElementById("count").textContent = ++count;</script>"""
OWN_RULES = """import bisect, collections, dataclasses, decimal, enum, fractions, functools, heapq
import itertools, json, math, operator, random, re, statistics, string, textwrap, typing
import rulebook
@rulebook.rule
def climb(table):
    has_rope = "rope" in table.shuffle_deck({"junk": 3, "rope": 1}).draw_cards(2)
    return "up" if table.roll_pool("3d6").count(6) or has_rope else "down"
"""


@pytest.fixture(scope="module")
def host_root(browser, tmp_path_factory):
    directory = tmp_path_factory.mktemp("host")
    run_export(directory / "class" / "book")
    return directory


@pytest.fixture(scope="module")
def next_edition(host_root, tmp_path_factory):
    """A copy of `host_root`, exported over from a wheel, with a house file and own content."""
    directory = tmp_path_factory.mktemp("next-edition")
    host_directory = shutil.copytree(host_root, directory / "host")
    chapters = shutil.copytree(ROOT / "examples/chapters", directory / "chapters")
    cells = [new_markdown_cell("# Counter"), new_raw_cell(OWN_SCRIPT)]
    nbformat.write(new_notebook(cells=cells), chapters / "02-counter.ipynb")
    flags = ("--house", ROOT / "tests/fixtures/house-1.yaml", "--chapters", chapters)
    (chapters / "rules.py").write_text(OWN_RULES)
    flags += tuple(copy_example_games(directory))
    # A house file changes every chapter, and each stock game's would be executed again.
    flags += ("--only=fatewalker", *(f"--only={game.name}" for game in EXAMPLE_GAMES))
    process_options = install_book(build_wheel(directory), directory)
    process = run_export(host_directory / "class" / "book", *flags, **process_options)
    assert "01-skill.ipynb needs a live kernel" in process.stderr
    assert "only the first time" not in process.stderr
    return host_directory


def wait_for_offline_copy(page):
    expect(page.locator(".offline-status")).to_contain_text("now works offline", **LONG_TIMEOUT)


def iter_requests():
    """Yield requests for every action and kind of link, for notation, and for scenes' forecasts."""
    links = [
        *SAMPLE_LINKS.values(),
        *(each["link"] for each in fixtures.read_entries("actions.json").values()),
    ]
    yield from ({"state": link, "press": OPEN} for link in links)
    for notation in ("4d6ro1kh3", "count(5d10!, >=8)", "floor(8d6/2)"):
        link = RollLink.create(BOOK, BOOK.set_up(notation, {})).pack()
        yield from ({"state": link, "press": p} for p in ("mode:at-least", "extra:table"))
    scene = "fatewalker/first-fight"
    lab = BalanceLink(book=BOOK.get_digest(scene), scene=scene, changes=KICK_CHANGE, fight_count=1)
    yield {"state": lab.pack(), "press": "run"}
    for scene in BOOK.scenes():
        fight = BOOK.play(scene, seed=1)
        for _ in range(3):
            fight = fight.apply(fight.spar())
        link = FightLink.from_fight(BOOK, fight, None).pack()
        yield from (
            {"state": link, "press": p} for p in ("coach:hint", "extra:forecast:0", "project")
        )


def normalize_reply(reply):
    """Remove links and QR codes, since two builds of zlib may compress a link differently."""
    without_qr_code = re.sub(r'<svg[^>]*class=\\"segno.*?</svg>', "", json.dumps(reply))
    return re.sub(r"rb1\.[\w-]+", "", without_qr_code)


def test_a_first_visit_transfers_at_most_the_target_size(host_root, new_page):
    """The chapter's own page counts uncompressed, so this opens the one that the benchmark does."""
    with serve_static(host_root) as host:
        page = new_page(host.url)
        page.goto(f"/class/book/{BENCHMARK_CHAPTER}")
        wait_for_offline_copy(page)
        assert host.bytes_sent <= 10_500_000


def test_a_reader_rolls_navigates_goes_offline_and_gets_the_next_version(
    host_root, next_edition, new_page
):
    with serve_static(host_root) as host:
        port, page = host.server_port, new_page(host.url)
        requested_urls, workers = [], []
        page.context.on("request", lambda request: requested_urls.append(request.url))
        page.on("worker", lambda worker: workers.append(worker))
        page.goto("/class/book/rule/fatewalker/sprint")
        sprint = page.locator('[data-action="fatewalker/sprint"]')
        expect(sprint.locator(".rb-histogram").first).to_be_visible()
        get_input(sprint, "prowess").fill("7")
        sprint.get_by_role("button", name="Roll", exact=True).click()
        expect(page.locator(".engine-status")).to_be_visible()
        expect(sprint.locator(".rb-result .rb-die")).to_have_count(7, **LONG_TIMEOUT)
        link = copy_link(sprint)
        assert link.startswith(f"{host.url}/class/book/open/fatewalker/sprint#rb1.")
        wait_for_offline_copy(page)

        for request in iter_requests():
            expected = router.respond(BOOK, Request(**request)).to_json()
            assert normalize_reply(page.evaluate(PANEL_REQUEST_SCRIPT, request)) == normalize_reply(
                expected
            )

    page.get_by_role("searchbox").fill("wrestle")
    page.locator(".search-results a").first.click()
    wrestle = page.locator('[data-action="sojourner/wrestle"]').first
    click_button(wrestle, "Roll")
    expect(wrestle.locator(".rb-result .rb-die").first).to_be_visible()
    page.go_back()
    expect(get_input(sprint, "prowess")).to_have_value("7")
    assert len(workers) == 1
    assert all(url.startswith((host.url, "blob:", "data:")) for url in requested_urls)

    assert page.goto("/class/book/fatewalker/no/such&lt;page").status == 404
    expect(page.locator("article code")).to_have_text("fatewalker/no/such&lt;page")
    page.get_by_role("link", name="the cover").click()
    expect(page).to_have_url(f"{host.url}/class/book/")

    page.goto("/class/book/search?q=4d6kh3")
    expect(page.locator("main .hits a").first).to_contain_text("4d6kh3", **LONG_TIMEOUT)

    with serve_static(next_edition, port):
        page.evaluate("""async () => {
            const changed = new Promise((go) => (navigator.serviceWorker.oncontrollerchange = go));
            await (await navigator.serviceWorker.ready).update();
            await changed;
        }""")
    page.goto("/class/book/own/skill")
    expect(page.locator("main")).to_contain_text("runs Python of its own")
    page.goto("/class/book/fatewalker/moving")
    expect(page.locator("main")).to_contain_text("the house rules of")
    expect(get_input(sprint, "prowess")).to_have_value("7", **LONG_TIMEOUT)
    click_button(sprint, "Roll")
    expect(sprint.locator(".rb-house")).to_be_visible()
    assert len(page.evaluate("caches.keys()")) == 1

    examples = rulebook.load(games=EXAMPLE_GAMES)
    for action_id in ("own/climb", *(examples.actions(game.name)[0].id for game in EXAMPLE_GAMES)):
        page.goto(f"/class/book/rule/{action_id}")
        own_panel = page.locator(f'[data-action="{action_id}"]').first
        own_panel.get_by_role("button", name="Roll", exact=True).click()
        expect(own_panel.locator(".rb-result .rb-outcome")).to_be_visible(**LONG_TIMEOUT)
    page.goto("/class/book/kite-duel/play-a-fight")
    duel = page.locator('[data-scene="kite-duel/first-fight"]')
    duel.locator('button[data-press="expand:saw"]').first.click()
    duel.locator('button[data-press="play"]').click()
    expect(duel).to_contain_text("Swift uses Saw on Magpie", **LONG_TIMEOUT)


def test_the_offline_copy_is_restored_and_is_removed_with_the_export(host_root, new_page, tmp_path):
    with serve_static(host_root) as host:
        port, page = host.server_port, new_page(host.url)
        page.goto("/class/book/teaching/design-a-rule/")
        sneak = page.locator('[data-action="example/sneak"]').first
        sneak.get_by_role("button", name="Roll", exact=True).click()
        expect(sneak.locator(".rb-result .rb-die").first).to_be_visible(**LONG_TIMEOUT)
        expect(sneak).to_contain_text("Slip past the guard.")
        wait_for_offline_copy(page)
        wait_until_idle(page)  # A panel ignores a press while its Roll is pending.
        sneak.locator(".rb-teach > summary").click()
        sneak.get_by_role("button", name="Projector", exact=True).click()
        expect(page.get_by_role("img", name="QR code")).to_be_visible()
        page.get_by_role("button", name="Start a room").click()
        expect(page.get_by_role("alert")).to_contain_text("Run rulebook serve")

    for delete_entries in (DELETE_CACHES, DELETE_ONE_ENTRY):
        assert page.evaluate(delete_entries)
        # Otherwise the copy may be restored from the HTTP cache, with no host.
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator(".offline-status")).to_contain_text("No copy could be saved")
        with serve_static(host_root, port):
            page.evaluate("dispatchEvent(new Event('online'))")
            wait_for_offline_copy(page)
    assert page.goto("/class/book/gempunks/booklet/").ok

    page.evaluate("caches.open('other app').then(() => {})")
    (tmp_path / "class/book").mkdir(parents=True)
    (tmp_path / "class/book/index.html").write_text("<h1>Other app</h1>")
    with serve_static(tmp_path, port):
        page.goto("/class/book/#reading", wait_until="commit")
        expect(page.locator("h1")).to_have_text("Other app")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        assert "other app" in page.evaluate("caches.keys()")
        assert page.evaluate("caches.match('/class/book/').then(Boolean)") is False


def test_a_chapters_own_script_runs_on_every_visit(next_edition, new_page):
    with serve_static(next_edition) as host:
        page = new_page(host.url, 1280, service_workers="block")
        page.goto("/class/book/own/counter/")
        for _ in range(2):
            expect(page.locator("#count")).to_have_text("42")
            page.wait_for_load_state()
            page.locator("[rel=prev]").click()
            expect(page.locator("h1")).to_have_text("How much does skill matter?")
            assert page.evaluate("typeof count") == "undefined"
            page.wait_for_load_state()
            page.locator("[rel=next]").click()
        expect(page.locator("#count")).to_have_text("42")
