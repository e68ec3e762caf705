"""Text lists in; records for reference managers out."""
