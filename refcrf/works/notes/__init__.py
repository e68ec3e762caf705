"""Citations in notes, where what one means depends on those before it."""
