"""Many games between computer players.

`batch` describes a set of games, and `simulation` plays it, with `parallel/` for many cores or machines.
`progress_file` and `code_digests` let it resume, and `sequential_test` lets it stop early. `estimates` works
out its figures with their `intervals`, and `report/` shows them. The other folders are tools of their own:
`tuning/`, `bench/`, `learning/` (PettingZoo) and `conformance/` (the checks that every game must pass).
"""

from hexfront.lab.batch import Batch, Report
from hexfront.lab.learning.make_env import env
from hexfront.lab.players import player
from hexfront.lab.simulation import simulate

__all__ = ["Batch", "Report", "env", "player", "simulate"]
