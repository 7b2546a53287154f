"""The computer players that suit any game, and all else that uses them.

`players` makes one by name, and `autoplay` lets it play. `strong` picks plans with `search`, which scores
its `playouts` with the `evaluator` and the tuned `weights`. `hints`, `review` and `pack_check` are built on
these.
"""
