"""How fast the engine plays, on one core and with the journal kept, beside other engines.

`measuring` works out the figures, with `timing` as its clock. `peers` are the other engines.
"""

from hexfront.lab.bench.measuring import Figures, PeerFigures, Results, measure

__all__ = ["Figures", "PeerFigures", "Results", "measure"]
