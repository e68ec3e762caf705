"""Which model Teach keeps, where it saves it, and what that relabels."""

from dataclasses import replace

import pytest
from helpers import BOOK, document, texts

from refcrf import Model, Teaching
from refcrf.editing.workspace import Workspace, has_learnt_notes, is_harmless
from refcrf.training.teaching.gain import Gain

SHELVED = "".join(
    f'<bibl status="confirmed"><author><surname>{name}</surname></author>, <title level="m">Tolls'
    f'</title>, <date>190{at}</date>, <seg type="box">Box {at + 2}</seg></bibl>'
    for at, name in enumerate(["Lee", "Ray", "Moss", "Hale", "Finch"])
)


def taught(fields, notes):
    gains = (scores and Gain(*scores, 0.01, 9) for scores in (fields, notes))
    return Teaching(Model.bundled(), 9, 9, 0, *gains)


@pytest.mark.parametrize(
    ("fields", "notes", "is_kept", "with_notes"),
    [
        ((0.9, 0.8), None, False, False),
        ((0.9, 0.89), (0.5, 0.9), False, True),
        (None, (0.9, 0.8), False, False),
        ((0.7, 0.9), (0.9, 0.8), True, False),
        ((0.9, 0.9), (0.7, 0.8), True, True),
        (None, None, True, False),
    ],
)
def test_a_model_is_kept_unasked_unless_it_scores_lower(fields, notes, is_kept, with_notes):
    teaching = taught(fields, notes)
    assert (is_harmless(teaching), has_learnt_notes(teaching)) == (is_kept, with_notes)


def test_two_sittings_in_one_folder_save_two_models(tmp_path):
    (tmp_path / "a.xml").write_bytes(document(f"<bibl>{BOOK}</bibl>"))
    for number, workspace in enumerate([Workspace(tmp_path), Workspace(tmp_path)]):
        model = replace(Model.bundled(notes=False), training={"taught": number})
        workspace.teaching = replace(taught(None, None), model=model)
        workspace.keep_model(with_notes=False)
    assert Model.load(tmp_path / "house.model").training == {"taught": 0}
    assert Model.load(tmp_path / "house-2.model").training == {"taught": 1}


def test_saved_labels_are_redone_in_every_file_unless_someone_has_changed_them(tmp_path):
    plain = "<bibl>Vane, Tolls, 1931, Box 14</bibl><bibl>Wren, Tolls, 1922, Box 9</bibl>"
    for name, entries in (("a", SHELVED), ("b", plain), ("c", plain)):
        (tmp_path / f"{name}.xml").write_bytes(document(f"<listBibl>{entries}</listBibl>"))
    Workspace(tmp_path).open(1).save()
    saved = tmp_path / "b.xml"
    saved.write_bytes(saved.read_bytes().replace(b'when="1922"', b'when="1922-05"'))

    workspace = Workspace(tmp_path)
    workspace.teach()
    workspace.keep_model(with_notes=False)
    retouched, unopened = workspace.open(1), workspace.open(2)
    assert (texts(retouched.data(), "seg"), retouched.spared) == (["Box 14"], 1)
    assert b'when="1922-05"' in retouched.data()
    assert texts(unopened.data(), "seg") == ["Box 14", "Box 9"]
    assert (list(retouched.before_teaching), list(unopened.before_teaching)) == ([0], [0, 1])
