"""Files as bytes: reading them, asking the stylesheets about them, and writing tags into them."""
