"""From text to labelled spans, and from spans to tags."""
