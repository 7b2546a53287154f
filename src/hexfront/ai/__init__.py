"""The computer players that suit any game, and all else that uses them.

`players` makes one by name, and `autoplay` lets it play. `strong` follows a plan (`plan_follower`), which
`search` chooses: it improves drafts by `local_search`, plays the best through the enemy's reply, and asks the
`evaluator` how they end. A game without a planner has `portfolio_player` and `portfolio_search` instead.
`hints`, `review` and `pack_check` are built on these.
"""
