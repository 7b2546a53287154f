"""What the computer players know about The Finnish Front."""
