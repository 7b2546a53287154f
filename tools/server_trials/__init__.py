"""Trials of a real server process on loopback. docs/hosting.md gives their commands and results."""
