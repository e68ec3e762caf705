"""Records for reference managers, made from biblStruct."""
