"""What every request passes before a route sees it.

`connections` drops sockets that stall, and `guards` refuses other sites' pages. `request_context` finds out
who is asking, and charges them the route's cost.
"""
