"""Moves arrive without their routes, which the table fetches when one is pointed at."""

from random import Random

from playwright.sync_api import expect

import hexfront


def far_moves(game):
    offers = game.view(game.to_move)["offers"]
    return [each for each in offers if each["kind"] == "move" and len(each["path"]) > 2 and each["detail"]]


def test_pointing_at_a_move_shows_its_route_and_detail_for_one_request(visit):
    game, random = hexfront.new_game("winter-war", seed=1), Random(1)
    while len(moves := far_moves(game)) < 2:
        game.apply(random.choice(game.legal_actions()))
    player, asked = visit(), []
    page = player.page
    page.on("request", lambda request: request.url.endswith("/moves") and asked.append(request))
    player.open(game)

    for move in moves[:2]:
        page.mouse.move(*player.locate(move["hex"]))
        expect(page.locator(".offer-detail")).to_contain_text(move["detail"])
        expect(page.locator(".arrow .shaft")).to_have_count(1)
    assert len(asked) == 1

    player.take(moves[1])
    assert player.counters() == {each["id"]: each["hex"] for each in player.view()["scene"]["pieces"]}
