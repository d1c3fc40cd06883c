"""Friends share one fight."""

import asyncio
import json
from pathlib import Path

import pytest

import rulebook
from rulebook.book.links import FightLink, unpack_link
from tests.rooms.clients import Client, open_service, open_store, run_async
from widgets.rooms.room import Room
from widgets.rooms.table.view import LIFETIME
from widgets.views import router

FIXTURE = Path(__file__).parents[1] / "fixtures" / "room-1-table.json"
AMBUSH = "sojourner/ambush"
LATE_PRESS_MESSAGE = "Another press changed the fight first, so yours did not count."
OWNER_ONLY_MESSAGE = "Only the room’s owner can do that."
GAME_IDS = list(rulebook.load().games)


def get_first_scene(game_id):
    return f"{game_id}/{next(iter(rulebook.load().games[game_id].data.scenes))}"


def build_ambush(*, has_lookout=True):
    """Return the ambush at Sable's turn. The lookout has only ended a turn, and is still hidden."""
    cast = [each for each in rulebook.play(AMBUSH).cast if has_lookout or each.name != "Lookout"]
    fight = rulebook.play(AMBUSH, cast=cast, seed=0)
    while fight.actor != "Sable":
        has_end_turn = any(option.id == "end-turn" for option in fight.options())
        fight = fight.apply("end-turn" if has_end_turn else fight.spar())
    return fight


async def start_table(service, fight, *seat_presses):
    """Return the owner and the guests, after one of `seat_presses` each."""
    state = FightLink.from_fight(rulebook.load(), fight, "heroes").pack()
    owner = await Client(service).create_room("table", state)
    guests = [await Client(service).join_room(owner.code, f"Guest {n}") for n in (1, 2)]
    for client, press in zip([owner, *guests], seat_presses, strict=False):
        assert not (await client.send_press(press))["notices"]
    await refresh_views(owner, *guests)
    return owner, *guests


async def refresh_views(*clients):
    for client in clients:
        await client.send_press("open")


async def read_fight(location, code):
    async with open_store(location) as store:
        room = await store.read_room(code)
    return FightLink.from_content(unpack_link(room.link)).replay(rulebook.load())[0]


async def play_hint(client):
    """Play the suggested move, or the GM's first move."""
    is_gm_move = client.page.select_one('[data-press="coach:hint"][disabled]')
    return await client.send_press(list_move_presses(client)[0] if is_gm_move else "take-hint")


def list_move_presses(client):
    return [button["data-press"] for button in client.page.select('[data-press^="pick:"]')]


def read_state(client):
    return client.page.select_one('[name="rb.state"]')["value"]


@pytest.mark.parametrize("game_id", GAME_IDS)
@run_async
async def test_only_the_actors_player_moves_and_is_told(store_location, game_id):
    fight = rulebook.play(get_first_scene(game_id))
    async with open_service(store_location) as service:
        clients = await start_table(service, fight, "take-side:heroes", "take-side:foes")
        hero, foe, spectator = clients
        for _ in range(6):
            fight = await read_fight(store_location, hero.code)
            if fight.over:
                break
            side = fight.side_of(fight.actor)
            movers = {"heroes": [hero], "foes": [foe], None: [hero, foe]}[side]
            assert [c for c in clients if c.reply["title"] == "Your turn"] == movers
            assert not list_move_presses(spectator)
            press = next(f"pick:{o.id}" for o in fight.options() if not o.closed and not o.who)
            for client in (each for each in clients if each not in movers):
                assert (await client.send_press(press))["notices"]
                await client.send_press("take-hint")
                await client.send_press("spar")
            assert (await read_fight(store_location, hero.code)).log == fight.log
            await play_hint(movers[0])
            assert len((await read_fight(store_location, hero.code)).log) == len(fight.log) + 1
            await refresh_views(*clients)


@run_async
async def test_only_the_targets_player_reacts(store_location):
    fight = rulebook.play("fatewalker/brawl", seed=0)
    while all(option.id != "no-reaction" for option in fight.options()):
        fight = fight.apply(fight.spar())
    async with open_service(store_location) as service:
        owner, guest, _ = await start_table(service, fight, f"take:{fight.actor}", "take:Mei")
        assert f"Waiting for the room’s owner: {fight.actor}" in guest.text
        assert "not yours" in (await guest.send_press("pick:no-reaction"))["notices"][0]
        assert not (await owner.send_press("pick:no-reaction"))["notices"]
        stored_fight = await read_fight(store_location, owner.code)
    assert stored_fight.log[len(fight.log)].actor == fight.actor


@run_async
async def test_the_partner_plays_fighters_without_a_player(store_location):
    async with open_service(store_location) as service:
        owner, guest, _ = await start_table(service, build_ambush(), "take:Borin", "take:Sable")
        assert "Waiting for Guest 1: Sable to move." in owner.text
        assert (await owner.send_press("take:Sable"))["notices"] == ["Guest 1 already plays Sable."]
        assert "Only Borin’s player" in (await guest.send_press("release:Borin"))["notices"][0]
        await owner.send_press("room-remove:1")
        await owner.send_press("spar")
        fight = await read_fight(store_location, owner.code)
    assert fight.log[len(build_ambush().log)].actor == "Sable"
    assert fight.actor in ("Borin", None)


@run_async
async def test_two_presses_on_two_replicas_give_one_move(store_location):
    fight = rulebook.play(get_first_scene("gempunks"))
    async with open_service(store_location) as first, open_service(store_location) as second:
        hero, foe, _ = await start_table(first, fight, "take-side:heroes", "take-side:foes")
        foe.service = second
        press = list_move_presses(hero)[0]
        replies = await asyncio.gather(hero.send_press(press), foe.send_press(press))
    assert sorted(reply["notices"] for reply in replies) == [[], [LATE_PRESS_MESSAGE]]
    assert len((await read_fight(store_location, hero.code)).log) == 1


@run_async
async def test_the_server_rolls_and_a_retry_counts_once(store_location):
    fight = rulebook.play(get_first_scene("gempunks"))
    async with open_service(store_location) as service:
        hero, *_ = await start_table(service, fight, "take-side:heroes", "take-side:foes")
        press = list_move_presses(hero)[0]
        fields = {"own": "yes", "dice.entered": "99 99", "reader": "foes"}
        for _ in range(2):
            reply = await hero.send_press(press, fields=fields, request_id="1", link_revision=1)
            assert not reply["notices"]
    [entry] = (await read_fight(store_location, hero.code)).log
    assert entry.rolls
    assert not hero.page.select("[name=own], [name^=dice]")


@run_async
async def test_undo_and_corrections_belong_to_the_owner(store_location):
    fight = build_ambush()
    correction = {"editor.subject": str([f.name for f in fight.cast].index("Thug"))}
    async with open_service(store_location) as service:
        owner, guest, _ = await start_table(service, fight, "take:Borin", "take:Sable")
        await guest.send_press("pick:end-turn")
        for press in ("undo", "restart", "replay:0", "edit", "correct", "add:foes", "remove"):
            reply = await guest.send_press(press, fields=correction)
            assert reply["notices"] == [OWNER_ONLY_MESSAGE]
            assert not guest.page.select(f'[data-press="{press}"]')
        await refresh_views(owner)
        await owner.send_press("undo")
        await guest.watch_room()
        assert "Your turn: Sable to move." in guest.text
        assert "The room’s owner undid a move." in guest.text
        assert len((await read_fight(store_location, owner.code)).log) == len(fight.log)
        await owner.send_press("remove", fields=correction)
        await guest.watch_room()
        assert "The GM takes Thug out of the fight." in guest.text


@run_async
async def test_only_the_owners_press_renames_a_fighter_whose_player_keeps_it(store_location):
    fight = build_ambush()
    rename = {
        "editor.subject": str([f.name for f in fight.cast].index("Sable")),
        "editor.shown": '{"name": "Sable"}',
        "fighter.name": "Zoë",
    }
    async with open_service(store_location) as service:
        owner, guest, _ = await start_table(service, fight, "take:Borin", "take:Sable")
        for client, press in ((guest, ""), (owner, "open")):
            await client.send_press(press, fields=rename)
            assert "Zoë" not in client.text
        await owner.send_press("", fields=rename)
        await guest.watch_room()
        assert "You play Zoë" in guest.text


@run_async
async def test_a_hidden_fighter_is_sent_only_to_its_side(store_location):
    fight = build_ambush().apply("gm:place", fighter="Lookout", to="i2")
    presses = [
        "open",
        "reveal",
        "coach:hint",
        "edit",
        "copy-out",
        "take-side:foes",
        "take:Chief",
        "extra:story",
        "extra:review play-out rivals:0",
        "extra:forecast:0 forecast:1 forecast:2 forecast:3",
        "select:4",
        "add:foes",
    ]
    async with open_service(store_location) as service:
        hero, foe, spectator = await start_table(service, fight, "take:Sable", "take:Thug")
        assert "Lookout" in foe.text
        for client in (hero, spectator):
            for press in presses:
                if client is hero or not press.startswith("take"):
                    payload = json.dumps(await client.send_press(press, fields={"revealed": "yes"}))
                    # The editor lists all of the book's samples, in any scene.
                    payload = payload.replace('<option value=\\"lookout\\">Lookout<', "")
                    assert "Lookout" not in payload, press
                    assert "rb1." not in payload, press


@run_async
async def test_the_owner_copies_out_a_fight_in_which_nobody_is_hidden_from_them(store_location):
    async with open_service(store_location) as service:
        owner, *_ = await start_table(service, build_ambush(), "take:Thug")
        await owner.send_press("copy-out")
    assert unpack_link(read_state(owner))["reader"] == "foes"


@pytest.mark.parametrize("removed_names", [(), ("Chief", "Thug")])
@run_async
async def test_forms_and_forecasts_do_not_locate_a_hidden_fighter(store_location, removed_names):
    payloads, start = [], build_ambush()
    for name in removed_names:
        start = start.apply("gm:remove", fighter=name)
    async with open_service(store_location) as service:
        for square in ("b4", "i2"):
            fight = start.apply("gm:place", fighter="Lookout", to=square)
            hero, *_ = await start_table(service, fight, "take:Sable")
            await hero.send_press("pick:sprint")
            stage = hero.page.select_one(".rb-stage")
            fields = {"move": "sprint", "param.to": "b4"}
            extras = (await hero.send_press("extra:picked", fields=fields))["extras"]
            await hero.send_press("edit")
            corrections = str(hero.page.select_one(".rb-editor"))
            assert "fighter.place" in corrections
            assert "fighter.side" not in corrections
            notices = (await hero.send_press("play", fields=fields))["notices"]
            payloads.append((str(stage), extras, corrections, notices))
    occupied, empty = payloads
    assert occupied[:3] == empty[:3]
    assert bool(occupied[1]["picked"]) == (not removed_names)
    assert occupied[3] == ["Something unseen prevents that."]
    assert empty[3] == []


@run_async
async def test_a_guests_payloads_do_not_depend_on_whether_a_hidden_fighter_exists(store_location):
    presses = [
        "open",
        "tab:All",
        "target:Thug",
        "coach:hint",
        "expand:hide",
        "expand:search",
        "extra:story",
        *(f"extra:forecast:{index}" for index in range(4)),
        "pick:no-such-move",
        "spot:z9",
        "copy-out",
        "take:Lookout",
        "take:Chief",
        "take-side:foes",
    ]
    fights = [
        build_ambush().apply("gm:place", fighter="Lookout", to="b4"),
        build_ambush(has_lookout=False),
    ]
    async with open_service(store_location) as service:
        tables = [await start_table(service, f, "take:Borin", "take:Sable") for f in fights]
        for press in presses:
            for index in (1,) if press.startswith("take") else (1, 2):
                with_lookout, without_lookout = [
                    json.dumps(await table[index].send_press(press)).replace(table[0].code, "")
                    for table in tables
                ]
                assert with_lookout == without_lookout, press


@run_async
async def test_a_reaction_has_a_forecast_while_a_fighter_is_hidden(store_location):
    extras = []
    async with open_service(store_location) as service:
        for has_lookout in (True, False):
            fight = build_ambush(has_lookout=has_lookout)
            fight = fight.apply("gm:place", fighter="Thug", to="b4")
            while fight.actor != "Thug":
                fight = fight.apply("end-turn")
            fight = fight.apply("strike", target="Sable", seed=1)
            assert (fight.actor, fight.settled) == ("Sable", False)
            _, guest, _ = await start_table(service, fight, "take:Thug", "take:Sable")
            key = guest.page.select_one(".rb-move-cells")["data-extra"]
            extras.append((await guest.send_press(f"extra:{key}"))["extras"][key])
    assert extras[0] == extras[1] != ""


@run_async
async def test_a_visible_fighters_move_does_not_name_a_hidden_ally(store_location):
    fight = rulebook.play(AMBUSH, seed=0).apply("gm:place", fighter="Lookout", to="i5")
    fight = fight.apply("aid", ally="Lookout")
    assert "Lookout" in fight.result.text
    async with open_service(store_location) as service:
        foe, hero, _ = await start_table(service, fight, "take:Chief", "take:Sable")
        for press in ("open", "extra:story"):
            assert "Lookout" not in json.dumps(await hero.send_press(press))
        assert "Lookout" in (await foe.send_press("extra:story"))["extras"]["story"]


@run_async
async def test_take_all_is_disabled_if_each_visible_fighter_has_a_player(store_location):
    async with open_service(store_location) as service:
        clients = await start_table(service, build_ambush(), "take:Chief", "take:Thug")
        foe, _, spectator = clients
        assert not foe.page.select('[data-press^="take-side"][disabled]')
        disabled = spectator.page.select('[data-press^="take-side"][disabled]')
        assert [button["data-press"] for button in disabled] == ["take-side:foes"]
        reply = await spectator.send_press("take-side:foes")
    assert reply["notices"] == ["Each of the foes already has a player."]


@run_async
async def test_the_editor_reports_a_refusal_that_involves_no_hidden_fighter(store_location):
    async with open_service(store_location) as service:
        owner, *_ = await start_table(service, build_ambush(), "take:Sable")
        fields = {"editor.subject": "0", "editor.shown": '{"name": "Sable"}'}
        reply = await owner.send_press("", fields=fields | {"fighter.name": "Borin"})
    assert "Borin" in reply["announce"]


@run_async
async def test_a_finished_fight_is_copied_out_whole(store_location):
    fight = rulebook.play(AMBUSH, seed=1)
    while not fight.over:
        fight = fight.apply(fight.spar())
    async with open_service(store_location) as service:
        _, spectator, _ = await start_table(service, fight)
        assert read_state(spectator) == ""
        await spectator.send_press("copy-out")
    link = FightLink.from_content(unpack_link(read_state(spectator)))
    assert router.open_link(rulebook.load(), link).value.log == fight.log


@run_async
async def test_names_stay_text(store_location):
    name = '<img src=x onerror="a">'
    async with open_service(store_location) as service:
        owner, guest, _ = await start_table(service, build_ambush(), "take:Borin", "take:Sable")
        await guest.send_press("rename", fields={"name": name})
        await owner.watch_room()
    assert f"Waiting for {name}" in owner.text
    assert not owner.page.select("img") + guest.page.select("img")


@run_async
async def test_moves_that_no_longer_replay_are_kept(store_location):
    room = Room.from_json(FIXTURE.read_text("utf-8"))
    content = unpack_link(room.link)
    content["moves"][-1]["id"] = "retired-move"
    room = room.replace_fields(version=1, link=FightLink.from_content(content).pack())
    async with open_store(store_location) as store, open_service(store_location) as service:
        await store.write_room(room, LIFETIME)
        owner = Client(service)
        owner.key = "0" * 32
        await owner.join_room(room.code)
        for press in ("undo", "spar", "take-hint"):
            assert "rules have changed" in (await owner.send_press(press))["notices"][0]
        assert (await store.read_room(room.code)).link == room.link


@run_async
async def test_a_table_of_format_1_resumes(store_location):
    room = Room.from_json(FIXTURE.read_text("utf-8"))
    async with open_store(store_location) as store, open_service(store_location) as service:
        await store.write_room(room.replace_fields(version=1), LIFETIME)
        owner, guest = Client(service), Client(service)
        owner.key, guest.key = "0" * 32, "1" * 32
        await owner.join_room(room.code)
        await guest.join_room(room.code)
        assert "You play Borin" in owner.text
        assert "Your turn: Sable to move." in guest.text
        assert "The room’s owner undid a move." in guest.text
        assert not (await guest.send_press("pick:end-turn"))["notices"]


@run_async
async def test_a_rooms_fight_gives_no_link_through_make_a_challenge(store_location):
    async with open_service(store_location) as service:
        owner, guest, _ = await start_table(service, build_ambush())
        for client in (owner, guest):
            assert "make-challenge" not in str(client.reply)
            assert "data-shared-link" not in str(await client.send_press("make-challenge"))
