"""Slow work that runs in other processes: the computer's turns, and reading files.

`pool` hands out the jobs, and `expert` shares one search among several of them.
Nothing here imports web code, so a worker starts quickly and stays small.
"""
