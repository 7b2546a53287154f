"""Reads packs from folders, workbooks, archives and images. Each complaint names the file and the place."""
