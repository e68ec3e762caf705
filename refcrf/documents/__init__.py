"""Files as bytes: reading them, asking the stylesheets about them, and writing tags into them.

files/           which files a run reads and writes, and what kind each is
text/, word/     a plain list or a Word file as TEI
document.py      the one reader of XML; selection.py, entities.py and unread.py serve it
vocabularies.py  tells TEI from JATS, and reads JATS as TEI
saxon.py         runs stylesheets
survey.py        the units to label, as the stylesheets give them
rules.py         the stylesheets' tables; markup.py makes tags of labels by them
lists/           finds a bibliography that is still paragraphs
marked.py        the fields that a unit has already
decisions.py     the marks of a person's decisions
references.py    a unit and its fields as a Reference
writing/         puts tags in, and takes them out
"""
