from playwright.sync_api import expect

from tests.browser.interactions import click_button, fits_viewport, open_chapter


def test_the_lab_runs_stops_and_survives_a_reload(phone):
    open_chapter(phone, "/teaching/balance")
    lab = phone.locator('[data-tool="balance"]')
    lab.get_by_role("button", name="Play the fights").click()
    expect(lab).to_contain_text("No longer used: Martial Strike")
    click_button(lab, "Stop")
    progress = lab.locator(".rb-progress")
    expect(progress).to_contain_text("Stopped at")
    stopped_text = progress.inner_text()
    assert fits_viewport(phone)
    phone.reload()
    expect(progress).to_have_text(stopped_text)
    with phone.expect_download() as download:
        lab.get_by_role("link", name="Download house file").click()
    assert "ticks: 4" in download.value.path().read_text()
