"""Makes the bundled models: `python -m refcrf.training.rebuild`. Needs the extra `rebuild`."""
