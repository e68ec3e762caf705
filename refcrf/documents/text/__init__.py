"""Plain lists of references, as they are typed or pasted."""
