"""Which files a run reads and writes, and what kind each is."""
