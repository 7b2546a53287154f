"""The routes. Each reads a request, calls `matches` or `storage`, and answers. `messages` lists them."""
