"""What rule code is written against: the world, its steps and decisions, the dice, and a game's definition.

It keeps no history. That is the job of `record`.
"""
