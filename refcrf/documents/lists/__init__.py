"""Finds a bibliography that is still paragraphs or items."""
