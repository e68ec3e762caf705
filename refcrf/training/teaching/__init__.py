"""Adapts a model to a house's own references, in seconds and with no other corpus."""
