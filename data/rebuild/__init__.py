"""Makes the bundled models: `python -m data.rebuild`. Needs the extra `rebuild`."""
