"""A reference and what it is made of: tokens, spans, identifiers and values."""
