"""Puts tags into a document's bytes, and takes them out. No other byte changes.

edits.py      inserts the tags of spans, by one of the next three
plain.py      for references that hold text alone, all at once
splice.py     around and inside existing markup, which tree.py reads
spelling.py   for JATS, whose stylesheet spells the tags
rewriting.py  removes tags and sets attributes; tags.py finds them
"""
