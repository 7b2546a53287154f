"""Writes packs for their owners to edit: as files, and as the editor's drafts."""
