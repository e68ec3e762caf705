"""What the public functions do for an editor."""
