"""Writes packs for their owners to edit: `export` as CSV files or a workbook, and `drafts` for the editor.

All of it can be read back unchanged, even after a spreadsheet has saved it.
"""
