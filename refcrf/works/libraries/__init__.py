"""The libraries that users keep: reading them, matching references to them, pointing to them."""
