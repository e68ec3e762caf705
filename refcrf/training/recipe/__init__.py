"""Training from a recipe: chosen corpora, and their records set again in other styles."""
