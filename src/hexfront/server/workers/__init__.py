"""Slow work that runs in other processes: the computer's turns, and reading files. It imports no web code."""
