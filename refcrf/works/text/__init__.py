"""Ties citations to the entries of a bibliography."""
