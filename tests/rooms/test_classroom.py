"""A class, as its teacher and its phones see it."""

import asyncio
import csv
import io
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

import rulebook
import widgets
from tests.rooms.clients import Client, open_service, open_store, run_async
from widgets.rooms.classroom.view import LIFETIME
from widgets.rooms.errors import RoomError
from widgets.rooms.room import Room
from widgets.views.qr_codes import create_qr_code

FIXTURE = Path(__file__).parents[1] / "fixtures" / "room-1-class.json"
QUICK_DRAW = "fatewalker/quick-draw"
DROP_CHANCE = "21.6%"
"""Three dice, each of which fails on 6 faces of 10."""
HOME = "http://192.0.2.7:8866/"


def get_state(widget):
    return widget.link.partition("#")[2]


def get_prediction(prowess=3):
    return get_state(widgets.predict(QUICK_DRAW, of="dropped", prowess=prowess))


def get_paper(kinds=("dice", "likelier"), subject=QUICK_DRAW):
    return widgets.worksheet(subject, length=len(kinds), kinds=list(kinds), seed=5)


async def start_class(service, state, names=("Ada", "Bo", "")):
    teacher = await Client(service).create_room("class", state, home=HOME)
    return teacher, [await Client(service).join_room(teacher.code, name) for name in names]


async def send_number(phone, text):
    name = phone.page.select_one("input[data-enter]")["name"]
    return await phone.send_press("answer:0", fields={name: text})


async def send_choice(phone, label, question_index=0):
    buttons = phone.page.select(f'[data-press^="answer:{question_index}="]')
    return await phone.send_press(next(b for b in buttons if b.text == label)["data-press"])


async def download_rows(teacher):
    url = (await teacher.send_press("download"))["download_url"]
    text = unquote(url.partition(",")[2], "utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def read_spread(client):
    return {
        " ".join(row.select_one(".rb-bar-label").text.split()): row.select_one(".rb-chance").text
        for row in client.page.select(".rb-spread .rb-bar")
    }


@run_async
async def test_a_prediction_is_counted_and_then_revealed(store_location):
    async with open_service(store_location) as service:
        teacher, phones = await start_class(service, get_prediction())
        for phone, text in zip(phones, [" 20 % ", "35,5", "60"], strict=True):
            await send_number(phone, text)
        await teacher.watch_room()
        assert "3 of 3 answered" in teacher.text
        assert "Sent: 35.5%" in phones[1].text
        for client in (teacher, *phones):
            assert "21.6" not in str(client.reply)
            assert "rb1." not in str(client.reply)

        assert (await phones[0].send_press("reveal:0"))["notices"]
        assert not (await phones[0].send_press("download"))["download_url"]
        await teacher.send_press("reveal:0")
        await phones[0].watch_room()
        assert f"is {DROP_CHANCE}. The middle one of 3 guesses, 35.5%" in teacher.text
        assert len(teacher.page.select(".rb-guesses i")) == 3
        assert "Your guess of 20% was 1.6 points too low" in phones[0].text

        assert "already revealed" in (await send_number(phones[1], "21.6"))["notices"][0]
        assert [row["Answer"] for row in await download_rows(teacher)] == ["20%", "35.5%", "60%"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "Make a guess"), ("101", "from 0 to 100"), ("1 2", "one guess"), ("half", "number")],
)
@run_async
async def test_an_invalid_guess_keeps_the_text_and_the_earlier_guess(store_location, text, message):
    async with open_service(store_location) as service:
        _, [phone] = await start_class(service, get_prediction(), ["Ada"])
        await send_number(phone, "20")
        await send_number(phone, text)
    assert message in phone.page.select_one(".rb-error").text
    assert phone.page.select_one("[aria-invalid]")["value"] == text
    assert "Sent: 20%" in phone.text


@run_async
async def test_an_answer_reaches_a_guests_other_tab_and_leaves_its_own_poll_open(store_location):
    async with open_service(store_location) as service:
        teacher, [phone] = await start_class(service, get_prediction(), ["Ada"])
        other_tab = Client(service)
        other_tab.key = phone.key
        await other_tab.join_room(phone.code)
        own_poll, other_poll = (asyncio.create_task(c.watch_room()) for c in (phone, other_tab))
        await send_number(phone, "20")
        await other_poll
        assert "Sent: 20%" in other_tab.text
        assert phone.reply["keeps_watch"]
        assert not own_poll.done()
        await teacher.send_press("reveal:0")
        await own_poll
        assert "Your guess" in phone.text


@run_async
async def test_phones_follow_the_teacher_and_answers_outlast_a_part(store_location):
    async with open_service(store_location) as service:
        teacher, [ada, bo] = await start_class(service, get_prediction(), ["Ada", "Bo"])
        poll = asyncio.create_task(bo.watch_room())
        await send_number(ada, "20")
        await teacher.send_press("show", state=get_prediction())
        assert not (await asyncio.wait([poll], timeout=0.05))[0]

        assert (await ada.send_press("show", state=get_prediction(4)))["notices"]
        await teacher.send_press("show", state=get_state(widgets.panel(QUICK_DRAW)))
        await poll
        assert bo.page.select_one(f'fieldset[disabled] [data-action="{QUICK_DRAW}"]')
        assert "moved on" in (await send_number(ada, "99"))["notices"][0]

        await teacher.send_press("show", state="rb1.damaged")
        await ada.watch_room()
        assert "Phones cannot follow this part" in teacher.text
        assert "Look at the projector" in ada.text

        await teacher.send_press("show", state=get_prediction())
        await ada.watch_room()
        assert "1 of 2 answered" in teacher.text
        assert "Sent: 20%" in ada.text


@pytest.mark.parametrize("game_id", list(rulebook.load().games))
@run_async
async def test_a_challenge_shows_its_spread_beside_the_best_offer(store_location, game_id):
    challenge = next(iter(rulebook.challenges(game_id).values()))
    best = challenge.offers[challenge.best[0]]
    other = next(label for key, label in challenge.offers.items() if key not in challenge.best)
    async with open_service(store_location) as service:
        teacher, phones = await start_class(service, get_state(widgets.challenge(challenge.id)))
        for phone, label in zip([phones[0], *phones], [other, best, best, other], strict=True):
            await send_choice(phone, label)
            assert not re.search("✓|Right|Not quite|of the time", str(phone.reply))
        await teacher.send_press("reveal:0")
        marks = [row["Right"] for row in await download_rows(teacher)]
    counts = {label.split(" works ")[0]: count for label, count in read_spread(teacher).items()}
    assert (counts[f"{best} ✓"], counts[other]) == ("2", "1")
    assert marks == ["1", "1", "0"]


@run_async
async def test_a_paper_is_revealed_question_by_question(store_location):
    paper = get_paper()
    paper.press("key")
    first, second = paper.value
    async with open_service(store_location) as service:
        teacher, [phone] = await start_class(service, get_state(paper), ["Ada"])
        await send_choice(phone, first.key)
        await teacher.send_press("reveal:0")
        await phone.watch_room()
    assert f"Right. The answer: {first.key}." in phone.text
    assert read_spread(teacher)[f"{first.key} ✓"] == "1"
    assert "0 of 1 answered" in teacher.text
    assert len(phone.page.select(".rb-result")) == 1
    assert second.because not in phone.text


@pytest.mark.parametrize("kind", ["number", "order"])
@run_async
async def test_a_paper_takes_a_number_or_an_order(store_location, kind):
    paper = get_paper([kind], "fatewalker")
    [exercise] = paper.value
    async with open_service(store_location) as service:
        teacher, [phone] = await start_class(service, get_state(paper), ["Ada"])
        await (send_number if kind == "number" else send_choice)(phone, exercise.key)
        await teacher.send_press("reveal:0")
    assert read_spread(teacher)[f"{exercise.key} ✓"] == "1"


@run_async
async def test_the_wall_pools_rolls_and_drops_those_of_a_removed_guest(store_location):
    def read_counts(client):
        rows = client.page.select_one(".rb-counted").select(".rb-bar:not(.rb-help)")
        return [int(row.select_one(".rb-chance").contents[0]) for row in rows]

    async with open_service(store_location) as service:
        state = get_state(widgets.sample(QUICK_DRAW, prowess=3))
        teacher, [ada, bo] = await start_class(service, state, ["Ada", "Bo"])
        await asyncio.gather(ada.send_press("roll:100"), bo.send_press("roll:10"))
        await bo.send_press("roll:1")
        assert "roll count" in (await bo.send_press("roll:10000"))["notices"][0]
        await teacher.watch_room()
        assert "111 rolls from 2 people" in teacher.text
        assert sum(read_counts(teacher)) == 111
        assert read_counts(teacher) == list(
            map(sum, zip(*map(read_counts, [ada, bo]), strict=True))
        )

        await teacher.send_press("room-remove:1")
        assert read_counts(teacher) == read_counts(bo)


@run_async
async def test_names_stay_text_and_the_invitation_holds_no_key(store_location):
    names = ['<img src=x onerror="a">', '=HYPERLINK("a", "b")']
    async with open_service(store_location) as service:
        teacher, phones = await start_class(service, get_prediction(), names)
        await send_number(phones[0], "20")
        rows = await download_rows(teacher)
        await teacher.send_press("open", home=HOME)
    assert [name.text for name in teacher.page.select("li bdi")] == names
    assert not teacher.page.select("img") + phones[0].page.select("img")
    assert [(r["Name"], r["Answer"]) for r in rows] == [(names[0], "20%"), (f"'{names[1]}", "")]
    qr_code = create_qr_code(HOME, f"room/{teacher.code}")
    assert qr_code.code in teacher.reply["html"]


@run_async
async def test_a_room_of_format_1_opens_whole(store_location):
    room = Room.from_json(FIXTURE.read_text("utf-8"))
    async with open_store(store_location) as store, open_service(store_location) as service:
        await store.write_room(room.replace_fields(version=1), LIFETIME)
        teacher, ada = Client(service), Client(service)
        teacher.key, ada.key = "0" * 32, "1" * 32
        await teacher.join_room(room.code)
        await ada.join_room(room.code)
        assert "Your guess of 20% was 1.6 points too low. The chance" in ada.text
        answers = [row["Answer"] for row in await download_rows(teacher) if row["Name"] == "Ada"]
        assert [answer.partition(";")[0] for answer in answers] == [
            "100 rolls",
            "Dropped",
            "1",
            "20%",
        ]
        await teacher.send_press("show", state=get_state(widgets.sample(QUICK_DRAW, prowess=3)))
        assert "100 rolls from 1 person" in teacher.text


def test_a_room_of_a_later_format_gets_a_message():
    content = FIXTURE.read_text("utf-8").replace('"format_version": 1', '"format_version": 2')
    with pytest.raises(RoomError, match="reads room format 1"):
        Room.from_json(content)


@run_async
async def test_a_revealed_spread_omits_a_removed_participant(store_location):
    async with open_service(store_location) as service:
        teacher, phones = await start_class(service, get_prediction())
        for phone, text in zip(phones, ["10", "20", "30"], strict=True):
            await send_number(phone, text)
        await teacher.send_press("reveal:0")
        assert len(teacher.page.select(".rb-guesses i")) == 3
        await teacher.send_press("room-remove:1")
        assert len(teacher.page.select(".rb-guesses i")) == 2
