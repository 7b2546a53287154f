"""Mechanics that several games share. Those that differ, such as supply, stay with each game."""
