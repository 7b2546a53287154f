"""How games that were stored in an older schema reach today's. A released migration is never edited."""

from hexfront.core.rules import Migration

MIGRATIONS: tuple[Migration, ...] = ()
