"""The stages that call a model. annotator.py writes what it finds, and references.py gives it."""
