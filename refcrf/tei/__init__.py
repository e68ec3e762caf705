"""XML as bytes: reading it, asking the stylesheets about it, and writing tags into it."""
