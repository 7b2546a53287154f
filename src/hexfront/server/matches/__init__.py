"""Games being played: who sits where, what each may see, and each change from request to commit.

The `lobby` holds a `table` for each open match. A change is made on a `transaction`, and stored whole or not
at all. Then `client_state` tells each link what is new, as far as `secrecy` allows.
"""
