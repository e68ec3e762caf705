"""Citations in running text. Each kind has a finder here, and styles.py calls them all."""
