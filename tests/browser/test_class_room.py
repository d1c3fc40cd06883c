"""A teacher gives the start of the lesson in a room, and a student answers on a phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


def press_button(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_class_answers_on_the_wall(desktop, phone):
    desktop.on("dialog", lambda dialog: dialog.accept())
    desktop.goto("/teaching/lesson")
    desktop.locator(".rb-teach > summary").first.click()
    press_button(desktop, "Projector")
    expect(desktop.get_by_role("img", name="QR code")).to_be_visible()

    # An export and a notebook have no such attribute.
    script_url = desktop.locator("body").get_attribute("data-room-script")
    desktop.evaluate("delete document.body.dataset.roomScript")
    press_button(desktop, "Start a room")
    expect(desktop.get_by_role("alert")).to_contain_text("Run rulebook serve")
    desktop.evaluate("url => document.body.dataset.roomScript = url", script_url)
    press_button(desktop, "Start a room")

    phone.goto(f"/room/{desktop.locator('.rb-room-address code').inner_text()}")
    phone.get_by_label("Your name").fill("Ada")
    press_button(phone, "Join")
    expect(phone.locator(".rb-mirror")).to_contain_text("Quick Draw")

    # The phone is offline while the teacher moves on.
    phone.context.set_offline(True)
    press_button(desktop, "Next part")
    wall = desktop.locator(".rb-wall-screen")
    expect(wall).to_contain_text("0 of 1 answered")
    phone.context.set_offline(False)
    phone.get_by_label("Your answer").fill("20")
    phone.route("**/api/rooms/press", lambda route: route.abort())
    press_button(phone, "Send")
    expect(phone.get_by_role("alert")).to_contain_text("Sending your press again")
    phone.unroute("**/api/rooms/press")
    expect(wall).to_contain_text("1 of 1 answered")

    phone.reload()
    desktop.reload()
    expect(phone.locator(".rb-sent")).to_contain_text("Sent: 20%")
    assert "21.6" not in phone.content()
    assert_accessible(phone)
    press_button(wall, "Reveal")
    expect(phone.locator(".rb-result")).to_contain_text("is 21.6%")

    press_button(desktop, "Leave the room")
    desktop.get_by_role("button", name="Resume room").click()
    expect(wall).to_contain_text("is 21.6%")
    desktop.get_by_text("1 participant").click()
    press_button(desktop, "Delete the room")
    expect(phone.get_by_role("alert")).to_contain_text("There is no room")
    expect(desktop.get_by_role("button", name="Start a room")).to_be_visible()
