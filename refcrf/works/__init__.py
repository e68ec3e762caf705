"""From labelled references to works, and from citations to the works that they mean.

describing/         a reference's fields as a Work
citation_fields.py  what a reference manager's fields in a Word file say instead
survey.py           what the markup says: lists, notes, and the links so far
bibliography.py     the works of one list, with their indexes
libraries/          those of a user's library; crossref/ asks Crossref for them

resolver/           the one place that decides which work is meant
notes/              citations in notes: short forms, sigla, context, boundaries
text/               citations in running text: author and year, numbers
given.py            checks the links that are there already
citations.py        a document's references, resolved; linked.py adds its running text
merging.py          each work once

writing.py          writes the links, with ids.py and stated_types.py
report/             what a copy editor should check
"""
