"""How games that were stored in an older schema reach today's. A released migration is never edited."""

from hexfront.engine.rules import Migration, defaults_suffice

MIGRATIONS: tuple[Migration, ...] = (
    defaults_suffice,  # 2: arrivals that are out of step
)
