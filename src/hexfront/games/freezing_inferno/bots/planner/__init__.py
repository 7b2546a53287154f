"""The planner that `strong` uses in this game.

`draft` holds the orders and suggests changes. `position` scores them: the planned `attacks`, the enemy's
`threats`, supply, and the `prospects` of each city that decides the game. `duels` gives exact expectations.
`carry_out` turns orders into actions, with their `reasons`.
"""
