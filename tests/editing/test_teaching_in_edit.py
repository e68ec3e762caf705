"""Which model Teach keeps, given what teaching measured."""

from dataclasses import replace

import pytest
from helpers import BOOK, document

from refcrf import Model
from refcrf.editing.workspace import Workspace
from refcrf.training.teaching import course

CONFIRMED = '<bibl status="confirmed"><title level="m">Tolls</title>, <date>1901</date></bibl>'
STALE = f'<bibl><extent cert="0.300">{BOOK}</extent></bibl>'


@pytest.fixture
def taught(tmp_path, monkeypatch):
    def teach(scores, **options):
        def measured(_, model):
            notes = replace(model._notes or Model.bundled(notes=True), training={"taught": 1})
            model = replace(model, training={"taught": 2}, _notes=notes)
            return course.Teaching(model, 9, 9, 0, *scores)

        monkeypatch.setattr(course, "teach", measured)
        (tmp_path / "a.xml").write_bytes(document(f"<listBibl>{CONFIRMED}{STALE}</listBibl>"))
        workspace = Workspace(tmp_path / "a.xml", **options)
        workspace.open(0)
        return workspace, workspace.teach(0)

    return teach


@pytest.mark.parametrize(
    "scores",
    [(0.9, 0.8, None, None), (0.9, 0.89, 0.5, 0.9), (None, None, 0.9, 0.8), (0.9, 0.9, 0.9, 0.8)],
)
def test_a_model_that_measures_worse_is_neither_saved_nor_used(taught, tmp_path, scores):
    (tmp_path / "old.model").write_bytes(b"from yesterday")
    workspace, outcome = taught(scores, output=tmp_path / "old.model")
    assert (outcome.kept, outcome.step) == ("nothing", {})
    assert (tmp_path / "old.model").read_bytes() == b"from yesterday"
    assert workspace.annotator.model is Model.bundled()
    assert STALE.encode() in workspace.open(0).data()


@pytest.mark.parametrize("of_notes", [(0.9, 0.8), (None, None)])
def test_a_gain_in_fields_is_kept_without_notes_that_lose_or_are_too_few(taught, of_notes):
    workspace, outcome = taught((0.7, 0.9, *of_notes), notes=True)
    saved = Model.load(workspace.model_path)
    assert (outcome.kept, saved.training, saved._notes) == ("fields", {"taught": 2}, None)
    assert workspace.annotator.notes_model is Model.bundled(notes=True)
    assert b"<surname" in workspace.open(0).data()


def test_the_options_are_taught_and_take_nothing_from_the_saved_model(taught, tmp_path):
    replace(Model.bundled(notes=True), rule="own").save(tmp_path / "notes.model")
    workspace, outcome = taught(
        (0.9, 0.9, 0.7, 0.8), fast=True, notes_model=tmp_path / "notes.model"
    )
    assert outcome.kept == "all"
    assert outcome.teaching.model._tagger is Model.bundled()._tagger
    in_use = workspace.annotator.notes_model
    assert (in_use.rule, in_use.training) == ("own", {"taught": 1})
