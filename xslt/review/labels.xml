<?xml version="1.0" encoding="UTF-8"?>
<!-- What the pages call each label, in the order of the legend. look.css has the colours. -->
<labels>
  <label id="author" name="author"/>
  <label id="editor" name="editor"/>
  <label id="translator" name="translator"/>
  <label id="article" name="article or chapter"/>
  <label id="book" name="book"/>
  <label id="booktitle" name="in book"/>
  <label id="journal" name="journal"/>
  <label id="series" name="series"/>
  <label id="unpublished" name="unpublished"/>
  <label id="translated" name="translated title"/>
  <label id="genre" name="genre"/>
  <label id="date" name="date"/>
  <label id="accessed" name="accessed"/>
  <label id="place" name="place"/>
  <label id="publisher" name="publisher"/>
  <label id="edition" name="edition"/>
  <label id="volume" name="volume"/>
  <label id="issue" name="issue"/>
  <label id="page" name="pages"/>
  <label id="cited" name="cited pages"/>
  <label id="extent" name="extent"/>
  <label id="identifier" name="identifier"/>
  <label id="repository" name="repository"/>
  <label id="collection" name="collection"/>
  <label id="shelfmark" name="shelfmark"/>
  <label id="other-title" name="other title"/>
  <label id="other-date" name="other date"/>
  <label id="other-place" name="other place"/>
  <label id="other-publisher" name="other publisher"/>
  <label id="note" name="other"/>
</labels>
