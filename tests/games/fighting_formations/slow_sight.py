"""Line of sight as the manual words it, with Shapely and none of the game's geometry."""

from itertools import combinations

from shapely import LineString, Point, Polygon, affinity, union_all

HINDRANCES = {"rough": 2, "field": 3, "bocage": 5, "obstacle": 2}
NOISE = 1e-9


def dot(hex_):
    """Squashed, so that every corner is a whole number and touching is exact."""
    column, row = divmod(hex_, 100)
    return Point(12 * column, 8 * row + 4 * (column % 2))


def outline(hex_):
    shape = Polygon([(8, 0), (4, 4), (-4, 4), (-8, 0), (-4, -4), (4, -4)])
    return affinity.translate(shape, dot(hex_).x, dot(hex_).y)


class SlowSight:
    def __init__(self, board):
        self.board = board
        self.hexes = {at: outline(at) for at in board.terrain}
        self.borders = {}
        for a, b in combinations(self.hexes, 2):
            if (shared := self.hexes[a].intersection(self.hexes[b])).length:
                self.borders[a, b] = self.borders[b, a] = shared
        self.art = {at: self._art(at) for at in self.hexes}

    def _art(self, at):
        def shrunk(shape):
            return affinity.scale(shape, 0.75, 0.75, origin=dot(at))

        joined = [self.borders[at, to] for to in self._across(at, "joined")]
        return union_all([shrunk(self.hexes[at]), *(side.union(shrunk(side)).convex_hull for side in joined)])

    def _across(self, at, kind):
        return [b for (a, b), kinds in self.board.sides.items() if a == at and kind in kinds]

    def line(self, a, b):
        """Whether it is blocked, its hindrance, and the hexes that it meets."""
        string = LineString([dot(a), dot(b)])
        met = [at for at, shape in self.hexes.items() if shape.intersects(string)]
        between = [at for at in met if at not in (a, b)]
        level, terrain = self.board.level, self.board.terrain
        lower, upper = sorted((a, b), key=level.get)

        def follows_road(at, to):
            on_line = string.intersects(dot(at)) and string.intersects(dot(to))
            return on_line and to in self._across(at, "road")

        touched = [
            at
            for at in between
            if self.art[at].intersection(string).length > NOISE
            and sum(follows_road(at, to) for to in met) < 2
        ]
        for height in self._ground(string, between):
            if height > level[upper] or height == level[upper] > level[lower]:
                return True, 1, met
        for at in touched:
            blind = (at, lower) in self.borders and level[lower] <= level[at]
            if terrain[at] in ("building", "woods") and (level[at] >= level[upper] or blind):
                return True, 1, met
        things = [(terrain[at], level[at]) for at in touched]
        for pair in combinations(between, 2):
            if pair in self.borders and self.borders[pair].intersects(string) and not follows_road(*pair):
                things += [(kind, max(map(level.get, pair))) for kind in self.board.sides.get(pair, ())]
        hindrances = [HINDRANCES.get(kind, 1) for kind, height in things if height == level[a] == level[b]]
        return False, max(hindrances, default=1), met

    def _ground(self, string, between):
        """The level under each stretch of the string."""
        for at in between:
            if (stretch := self.hexes[at].intersection(string)).length > NOISE:
                yield min(
                    self.board.level[each]
                    for each in between
                    if self.hexes[each].distance(stretch.centroid) < NOISE
                )

    def entered_from(self, a, b):
        string = LineString([dot(a), dot(b)])
        return {to for (at, to), side in self.borders.items() if at == b and side.intersects(string)}
