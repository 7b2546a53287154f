"""A unit breaks down in combat only to take a loss (11.3, 14.4).

So each breakdown leaves a claim: some parts, of which one must be lost before the loss is paid.
"""

from collections import Counter as Tally
from collections.abc import Iterable

from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.world import WinterWarWorld

Claims = tuple[tuple[str, ...], ...]  # each lists units, by id or by type


def claims_of(world: WinterWarWorld, type_: str, way: pool.Breakdown) -> Claims:
    """By type. In a breakdown by two levels, each unit of the level between must lose a part too.

    That is not asked of one that has no free counter, and so could not have stayed whole.
    """
    counter = world.counters[type_]
    free, claims = pool.pool(world, counter.side), list[tuple[str, ...]]()
    for between, count in (Tally(counter.parts) - Tally((*way.parts, *way.missing))).items():
        parts = world.counters[between].parts
        broken = min(count, free[between] - way.parts.count(between))
        lost = sum(part in parts for part in way.missing)
        claims += [tuple(part for part in way.parts if part in parts)] * (broken - lost)
    return tuple(claims) if claims or way.missing else (way.parts,)


def settled(claims: Claims, id_: str) -> Claims:
    """What is left when this unit is lost, or breaks down in its turn. It meets one claim."""
    met = next((place for place, claim in enumerate(claims) if id_ in claim), None)
    rest = (claim for place, claim in enumerate(claims) if place != met)
    return tuple(tuple(each for each in claim if each != id_) for claim in rest)


def covers(lost: Iterable[str], claims: Claims) -> bool:
    """Whether these types hold a loss for each claim."""
    left = list(lost)
    for claim in sorted(claims, key=lambda claim: len(set(claim))):
        if (type_ := next((each for each in left if each in claim), None)) is None:
            return False
        left.remove(type_)
    return True
