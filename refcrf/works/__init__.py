"""From labelled references to works, and from citations to the works that they mean.

describing/   a reference's fields as a Work
resolver/     the one place that decides which work is meant
notes/        citations in notes: short forms, sigla, context, boundaries
text/         citations in running text: author and year, numbers
citations.py  a document's references, resolved; linked.py adds its running text
merging.py    each work once
report/       what a copy editor should check
"""
