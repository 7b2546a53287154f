"""The routes, grouped by the part of the table that calls them. `messages` lists them.

Each declares its cost, reads a request, calls `matches` or `storage`, and answers.
"""
