"""The HTTP service and the page for correcting. Both are thin over `refcrf.pipeline`."""
