"""Whole attacks, as changes to a draft: which hexes to attack from, and who goes to each."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from hexfront.games.finnish_front.bots.planner.options import Options
from hexfront.games.finnish_front.bots.planner.position import Position
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.paths_by_sets import union

Posts = tuple[Hex, ...]
_MOST_POSTS = 3


class Assaults:
    def __init__(self, position: Position, options: Mapping[str, Options]) -> None:
        self._position, self._options = position, options
        situation = self._situation = position.situation
        world, grid = position.world, situation.grid
        self._reach = union([each.hexes for each in options.values()])
        near = situation.ground.beyond(self._reach & world.zone(situation.enemy))
        self.targets = grid.members(near & world.occupied[situation.enemy])
        self._fixed = grid.set_of(
            each.at for each in situation.armies[situation.side] if each.id not in options
        )
        self._posts: dict[Hex, list[Posts]] = {}

    def able(self, target: Hex) -> list[str]:
        """The strongest first."""
        pieces, around = (
            self._situation.pieces,
            self._situation.ground.beyond(self._situation.grid.bit[target]),
        )
        ids = [id_ for id_, each in self._options.items() if each.hexes & around and pieces[id_].combat]
        return sorted(ids, key=lambda id_: -pieces[id_].combat)

    def promise(self, target: Hex) -> float:
        """A rough guess, by which the script picks the attacks to try."""
        situation = self._situation
        defenders = situation.force(situation.enemy_stacks[target])
        cover = 1.4 ** (situation.world.terrain_costs.shift[target] + situation.world.dug_in(target))
        odds = sum(situation.pieces[id_].combat for id_ in self.able(target)) / (
            defenders.strength * cover + 0.5
        )
        return (min(odds, 3) - 0.6) * (defenders.worth + situation.stakes.get(target, 0))

    def posts(self, target: Hex) -> list[Posts]:
        """The sets of hexes to attack from. First come those that close the ring and touch no other enemy."""
        if target not in self._posts:
            situation, world, grid = self._situation, self._position.world, self._situation.grid
            exits, fed = situation.ground.beyond(grid.bit[target]), situation.supplied[situation.side]
            flaws = {
                at: sum(
                    0.25 * situation.force(situation.enemy_stacks[other]).strength + 0.5
                    for other in self._position.attacks.targets_of(at)
                    if other != target
                )
                + (not fed & grid.bit[at])
                + 0.6 * bool(world.terrain_costs.hexside(at, target, world.weather))
                + 1 / (1 + sum(bool(each.hexes & grid.bit[at]) for each in self._options.values()))
                for at in grid.members(exits & self._reach)
            }

            def cost(posts: Posts) -> float:
                hexes = grid.set_of(posts) | self._fixed
                is_open = exits & ~(hexes | situation.ground.beyond(hexes))
                return sum(map(flaws.__getitem__, posts)) + (3 if is_open else 0)

            hexes = sorted(flaws, key=flaws.__getitem__)
            sets = [each for size in range(1, _MOST_POSTS + 1) for each in combinations(hexes, size)]
            self._posts[target] = sorted(sets, key=cost)
        return self._posts[target]

    def deploy(self, posts: Posts, ids: Sequence[str]) -> dict[str, Hex]:
        """A unit for each post, the hardest to reach first, and then the rest wherever there is room."""
        position, bit = self._position, self._situation.grid.bit
        room = {
            at: position.world.terrain_costs.limit[at]
            - sum(id_ not in ids for id_ in position.stacks.get(at, ()))
            for at in posts
        }
        able = {at: [id_ for id_ in ids if self._options[id_].hexes & bit[at]] for at in posts}
        found: dict[str, Hex] = {}
        for at in sorted(posts, key=lambda at: len(able[at])):
            if (free := [id_ for id_ in able[at] if id_ not in found]) and room[at] > 0:
                found[free[0] if at == posts[0] else free[-1]] = at
                room[at] -= 1
        for id_ in ids:
            if id_ not in found and (open_ := [at for at in posts if room[at] > 0 and id_ in able[at]]):
                found[id_] = open_[0]
                room[open_[0]] -= 1
        return found
