"""The groups of labels that several stages treat alike."""

NAME_FIELDS = ("author", "editor", "translator")
NAME_PARTS = ("surname", "forename", "namelink", "genname", "orgname")
TITLES = ("article", "book", "unpublished")
"""Those of the work itself, and not of what contains it."""
CONTAINERS = ("journal", "booktitle")
ANY_TITLES = (*TITLES, *CONTAINERS)
OTHER_EDITIONS = ("original-edition", "reprint", "translation", "other-edition", "other-date")
