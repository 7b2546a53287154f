"""The HTTP server.

A request passes `http`, and reaches one of the `routes`. That changes a match in `matches`, which `storage`
writes to the disk before anyone is told. The computer thinks in `workers`. `messages` lists every route.
"""
