"""What the public functions do for an editor. Start at stages.py.

stages.py     annotate: the stages in order
word/         the first stage for a Word file, and the queries for its author
labelling/    the stages that call a model
resolving/    the stages that resolve: lists, libraries and Crossref
options.py    each option, declared once

archive.py    annotate on many files; workers.py shares one file among cores
reading.py    references(), and the way in for the next three
parsing.py    parse; unique.py is its --unique
reviewing.py  review
grobid.py     the answers to GROBID's clients
summary.py    what is said of a run
"""
