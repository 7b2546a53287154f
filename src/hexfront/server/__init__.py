"""The HTTP server: routes, stored games and the computer's turns."""
