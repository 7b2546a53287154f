"""The solo opponent, on small maps of the tests' own."""

import pytest

import hexfront
from hexfront.ai.autoplay import bots_for, play_actions
from hexfront.ai.players import make_player
from hexfront.games.freezing_inferno.constants import SIDES
from hexfront.hexmap.coordinates import distance

GAME = "freezing-inferno"
ALWAYS_HITS = 'ground_combat = "roll,0\\n1,-/1"\nair_combat = "roll,0\\n1,-/1"'
BY_THE_ODDS = 'ground_combat = "roll,0,1\\n1,2/-,-/1"'


def position(side, units, *, cities="", airports="", roads="", tables=ALWAYS_HITS, extra="", phase="actions"):
    return hexfront.from_position(f"""
        game = "{GAME}"
        phase = "{side} {phase}"
        units = {[*units]}
        {extra}
        [map]
        size = [9, 30]
        cities = {{ {cities} }}
        airports = {{ {airports} }}
        roads = [{roads}]
        [tables]
        {tables}
    """)


def play(game, count=None, until="end"):
    """The bot's next actions, each with its reason."""
    side, played = game.to_move, []
    for _ in play_actions(game, bots_for(game, "basic")):
        entry = game.history()[-1]
        played.append((entry.action, entry.note))
        if game.to_move != side or len(played) == count or entry.action == until:
            break
    return played


def actions(game, count=None, until="end"):
    return [action for action, _ in play(game, count, until)]


@pytest.mark.rule(GAME, "14")
@pytest.mark.parametrize("forces", ["basic", "advanced"])
@pytest.mark.parametrize("side", SIDES)
def test_each_side_has_eight_complete_set_ups(side, forces):
    layouts = set()
    for number in range(1, 9):
        game = hexfront.new_game(GAME, options={"forces": forces})
        game.apply(f"suggest {number}", side)
        assert "ready" in game.legal_actions(side)
        layouts.add(tuple((unit.kind, unit.hex) for unit in game.world.units_of(side)))
    assert len(layouts) == 8


@pytest.mark.rule(GAME, "14")
@pytest.mark.parametrize("number", range(1, 9))
def test_every_ready_made_set_up_starts_in_supply(number):
    game = hexfront.new_game(GAME, seed=1)
    for side in SIDES:
        game.apply(f"suggest {number}", side)
        game.apply("ready", side)
    assert [str(unit) for unit in game.world.state.units.values() if not unit.supplied] == []


@pytest.mark.rule(GAME, "14")
def test_the_bot_draws_among_all_eight_set_ups():
    game = hexfront.new_game(GAME)
    drawn = {make_player("basic", game.rules, seed).choose(game.seat("soviet")) for seed in range(80)}
    assert drawn == {f"suggest {number}" for number in range(1, 9)}


@pytest.mark.rule(GAME, "14.2")
def test_a_key_city_comes_before_another_city_and_before_an_attack():
    cities = 'Town = "0503 finnish 4", Key = "0507 finnish 1 key"'
    game = position("soviet", ["soviet infantry 5 at 0505 supplied", "finnish hq at 0805"], cities=cities)
    assert play(game, 2) == [("select si1", "Priority 1: take Key."), ("move 0507", "")]


@pytest.mark.rule(GAME, "14.2")
def test_the_strongest_unit_attacks_the_hq_before_a_weaker_defender():
    units = [
        "soviet infantry 5 at 0504",
        "soviet tank 5 at 0506",
        "finnish hq at 0505",
        "finnish artillery 1 at 0605",
    ]
    played = play(position("soviet", [*units, "soviet hq at 0105"]), 2)
    assert played == [("select st1", "Priority 2: the enemy HQ comes first."), ("attack 0505", "")]


@pytest.mark.rule(GAME, "14.1", "14.2")
@pytest.mark.parametrize(
    ("side", "enemy", "target"), [("soviet", "finnish", "0504"), ("finnish", "soviet", "0506")]
)
def test_the_ussr_hits_the_weakest_enemy_and_finland_the_fastest(side, enemy, target):
    units = [f"{side} tank 5 at 0505", f"{enemy} infantry 2 at 0504", f"{enemy} tank 5 at 0506"]
    assert actions(position(side, [f"{unit} supplied" for unit in units]), 2)[1] == f"attack {target}"


@pytest.mark.rule(GAME, "14.1")
def test_finnish_infantry_attacks_a_tank_last():
    units = ["finnish infantry 5 at 0504", "finnish artillery 1 at 0508", "soviet tank 5 at 0505"]
    assert actions(position("finnish", [f"{unit} supplied" for unit in units]), 1) == ["select fa1"]


@pytest.mark.rule(GAME, "14.1", "14.2")
@pytest.mark.parametrize(("strength", "attacks"), [(1, False), (5, True)])
def test_it_makes_no_hopeless_attack(strength, attacks):
    units = [f"soviet infantry {strength} at 0504 supplied", "finnish infantry 3 at 0505 supplied"]
    assert ("attack 0505" in actions(position("soviet", units, tables=BY_THE_ODDS), 3)) is attacks


@pytest.mark.rule(GAME, "14.1")
def test_finland_garrisons_a_key_city_and_stays_there():
    cities = 'Key = "0507 finnish 1 key"'
    game = position("finnish", ["finnish infantry 5 at 0505 supplied", "soviet hq at 0508"], cities=cities)
    assert actions(game) == ["select fi1", "move 0507", "done", "end"]


@pytest.mark.rule(GAME, "14.2")
def test_a_tank_takes_to_its_wheels_only_for_a_city():
    road = '"' + " ".join(f"05{row:02}" for row in range(1, 30)) + '"'
    for city, wheels in (("0511", True), ("0520", False)):
        game = position(
            "soviet", ["soviet tank 5 at 0501 supplied"], cities=f'Key = "{city} finnish 1 key"', roads=road
        )
        assert ("wheels" in actions(game)) is wheels


@pytest.mark.rule(GAME, "14.2")
def test_an_advance_stops_short_of_artillery_and_the_hq_moves_last():
    units = ["soviet hq at 0501", "soviet infantry 5 at 0503", "finnish artillery 5 at 0510"]
    played = play(position("soviet", units, cities='Key = "0520 finnish 1 key"'))
    assert [action for action, _ in played if action.startswith("select")] == ["select si1", "select sh1"]
    assert distance(int(played[1][0].removeprefix("move ")), 510) == 5
    assert "Priority 4" in played[0][1]


@pytest.mark.rule(GAME, "14.2")
@pytest.mark.parametrize(("guard", "strikes"), [([], True), (["finnish fighter 1 at 0512"], False)])
def test_a_bomber_keeps_away_from_fighters(guard, strikes):
    airports = 'Red = "soviet 0501 0502", Blue = "finnish 0512 0513"'
    game = position(
        "soviet", ["soviet bomber 5 at 0501", "finnish infantry 5 at 0508", *guard], airports=airports
    )
    assert ("strike 0508" in actions(game, 2)) is strikes


@pytest.mark.rule(GAME, "14.2")
def test_a_bomber_flies_infantry_forward():
    airports = 'Rear = "soviet 0501 0502", Front = "soviet 0518 0618"'
    units = ["soviet bomber 5 at 0501", "soviet infantry 5 at 0501 supplied"]
    game = position("soviet", units, airports=airports, cities='Key = "0528 finnish 1 key"')
    assert actions(game, 2) == ["select si1", "airlift 0518"]


def buying(side, funds):
    calendar = "round,period,title,reinforcements,effects,text\\n" + "\\n".join(
        f"{n},,Card,yes,," for n in range(1, 9)
    )
    units = [
        f"{side} hq at 0505",
        f"{side} infantry 4 at 0506",
        f"{side} artillery 4 at 0507",
        f"{side} tank 4 at 0508",
    ]
    extra = f'round = 3\ncard = "Card"\nfunds = {{ {side} = {funds} }}'
    return position(side, units, tables=f'calendar = "{calendar}"', extra=extra, phase="purchases")


@pytest.mark.rule(GAME, "14.1", "14.2")
@pytest.mark.parametrize("side", SIDES)
def test_it_replenishes_the_valuable_units_before_it_forms_any(side):
    bought = actions(buying(side, 36), until="done")
    assert bought == [*(f"replenish {side[0]}{kind}1" for kind in "tai"), "form hq 1", "done"]


@pytest.mark.rule(GAME, "14.1")
def test_research_goes_to_an_advancement_then_espionage_then_sabotage():
    extra = 'round = 2\noptions = { technology = "on", weather = "on" }\nfunds = { finnish = 30 }'
    game = position("finnish", ["finnish infantry 5 at 0505"], extra=extra, phase="research")
    columns = [action.split()[-1] for action in actions(game, until="done")]
    assert columns == ["motti", "motti", "espionage", "espionage", "sabotage", "sabotage", "done"]


@pytest.mark.rule(GAME, "14.1", "14.2")
@pytest.mark.parametrize(("side", "answer"), [("soviet", "decline"), ("finnish", "lobby")])
def test_finland_lobbies_first(side, answer):
    extra = f'round = 2\noptions = {{ diplomacy = "on" }}\nfunds = {{ {side} = 30 }}'
    assert actions(position(side, [], extra=extra, phase="diplomacy"), 1) == [answer]
