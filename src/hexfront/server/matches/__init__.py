"""Games being played: who sits where, what each may see, and each change from request to commit."""
