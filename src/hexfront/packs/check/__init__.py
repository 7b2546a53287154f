"""Finds what is wrong or unlikely in a pack, and marks whose values a chart holds."""
