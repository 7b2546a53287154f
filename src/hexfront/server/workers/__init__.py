"""Slow work that runs in other processes: the computer's turns, and reading files.

`pool` hands out the jobs. Nothing here imports web code, so a worker starts quickly and stays small.
"""
