"""Word manuscripts: read as TEI by xslt/word/, and copied with comments."""
