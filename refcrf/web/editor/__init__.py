"""The page of `refcrf edit`, and the server behind it."""
