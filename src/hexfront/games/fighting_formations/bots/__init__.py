"""What the computer players know about Fighting Formations."""
