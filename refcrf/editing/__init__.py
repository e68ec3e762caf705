"""Correcting references by hand: what `refcrf edit` does, apart from its page."""
