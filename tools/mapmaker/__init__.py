"""Builds hex maps from the real geography in tools/geodata. See docs/maps.md."""
