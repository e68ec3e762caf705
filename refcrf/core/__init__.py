"""The types and small tools that every other part uses. It imports nothing of the rest."""
