"""The games as PettingZoo environments.

`environment` is the class, and `make_env` creates one. `planes` builds its observations, and `actions`
numbers its actions.
"""
