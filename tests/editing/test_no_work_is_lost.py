"""Markup that a person wrote or confirmed, in the page or elsewhere, changes only by them."""

import re
from dataclasses import dataclass, field
from itertools import count

import pytest
from helpers import BOOK, FRENCH, document
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from refcrf.editing.corrections import Correction, corrected
from refcrf.editing.draft import ChangedOnDisk, Draft, Gone
from refcrf.editing.versions import Clashes
from refcrf.editing.workspace import Workspace
from refcrf.pipeline.labelling.annotator import Annotator

WORDS = [("Alder", "Ash"), ("Birch", "Box"), ("Cedar", "Cork")]
LABELS = {"publisher": "publisher", "pubPlace": "place", "edition": "edition", "extent": "extent"}
REFERENCES, SLOTS = st.integers(0, len(WORDS) - 1), st.integers(0, 1)
ELEMENTS = st.sampled_from([*LABELS, None])


def element_of(word):
    return re.compile(rf"<(\w+)([^<>]*)>{word}</\1>|{word}")


def state_of(data):
    """For each reference, the element around each of its words, and whether it is confirmed."""
    sources = re.findall("<bibl.*?</bibl>", data.decode(), re.DOTALL)
    return [
        (*(element_of(word).search(source)[1] for word in words), "confirmed" in source)
        for words in WORDS
        for source in sources
        if words[0] in source
    ]


@dataclass
class Stroke:
    reference: int
    before: tuple
    theirs: set = field(default_factory=set)
    """The slots that another program has set since."""


class Sitting(RuleBasedStateMachine):
    """The model is three states: the page's, the disk's, and the one that both began from."""

    def __init__(self, path):
        super().__init__()
        self.path, self.annotator = path, Annotator(cert=True)
        entries = "".join(
            f'<bibl><pubPlace cert="0.500">{a}</pubPlace>, '
            f'<extent cert="0.600">{b}</extent></bibl>\n'
            for a, b in WORDS
        )
        path.write_bytes(document(f"<listBibl>\n{entries}</listBibl>"))
        self.draft, self.history = Draft(path, self.annotator), []
        self.base = self.mine = state_of(path.read_bytes())

    def stroke(self, reference, after, action, word=None, label=""):
        self.draft.label()
        blocks = self.draft.blocks
        number = next(n for n, block in enumerate(blocks) if WORDS[reference][0] in block.source)
        start = blocks[number].entries[0].unit.text.index(word or "")
        end = start + len(word or "")
        if corrected(self.draft, Correction(action, number, start=start, end=end, label=label)):
            self.history.append(Stroke(reference, self.mine[reference]))
        self.mine = [after if at == reference else it for at, it in enumerate(self.mine)]

    @rule(reference=REFERENCES, slot=SLOTS, element=ELEMENTS)
    def correct(self, reference, slot, element):
        after = list(self.mine[reference])
        if after[slot] != element:
            after[slot], action = element, "label" if element else "clear"
            self.stroke(
                reference, tuple(after), action, WORDS[reference][slot], LABELS.get(element)
            )

    @rule(reference=REFERENCES)
    def confirm(self, reference):
        self.stroke(reference, (*self.mine[reference][:2], True), "confirm")

    @rule(reference=REFERENCES, slot=SLOTS, element=st.sampled_from([*LABELS]))
    def edit_elsewhere(self, reference, slot, element):
        """A model's cert is left on the element."""
        word = WORDS[reference][slot]
        text = self.path.read_bytes().decode()
        self.path.write_bytes(
            element_of(word).sub(rf"<{element}\2>{word}</{element}>", text).encode()
        )

    @rule(space=st.sampled_from(["\r\n", "\n      ", " "]), adds_entry=st.booleans())
    def reformat_elsewhere(self, space, adds_entry):
        text = re.sub(r"(?<=[>,])\s+", space, self.path.read_bytes().decode())
        entry = "<bibl><date>1901</date></bibl>" * adds_entry
        self.path.write_bytes(text.replace("<listBibl>", f"<listBibl>{entry}").encode())

    @rule()
    def undo(self):
        self.draft.undo()
        undone, now = self.history[len(self.draft.done) :], state_of(self.draft.data())
        del self.history[len(self.draft.done) :]
        expected = list(self.mine)
        for stroke in reversed(undone):
            at = stroke.reference
            assert all(now[at][slot] == self.mine[at][slot] for slot in stroke.theirs - {None})
            expected[at] = now[at] if stroke.theirs else stroke.before
        self.mine = expected

    def carry_over(self, job, keeps_mine):
        disk, clashed = state_of(self.path.read_bytes()), set()
        try:
            job({})
        except Clashes as error:
            sources = [clash.mine.source for clash in error.clashes]
            clashed = {at for at, words in enumerate(WORDS) if words[0] in "".join(sources)}
            job({clash.number: keeps_mine for clash in error.clashes})
        merged = []
        for at, (base, mine, theirs) in enumerate(zip(self.base, self.mine, disk, strict=True)):
            slots = list(zip(base, mine, theirs, strict=True))
            if at in clashed:
                assert theirs != base, "only a change of tags can clash"
                merged.append(mine if keeps_mine else theirs)
            else:
                assert all(len({*slot}) < 3 for slot in slots), "a true clash must be shown"
                merged.append(tuple(m if m != b else t for b, m, t in slots))
            changed = {slot for slot, (b, m, t) in enumerate(slots) if t != b and t != m}
            for stroke in (stroke for stroke in self.history if stroke.reference == at):
                stroke.theirs = stroke.theirs | changed | ({None} if theirs != base else set())
        self.base, self.mine = disk, merged
        return disk, clashed

    @rule(keeps_mine=st.booleans())
    def save(self, keeps_mine):
        try:
            self.draft.save()
        except ChangedOnDisk:
            if self.carry_over(self.draft.merge, keeps_mine)[1]:
                self.history, self.draft.done = [], []
            self.draft.save()
        assert state_of(self.path.read_bytes()) == self.mine
        self.base = self.mine

    @rule(keeps_mine=st.booleans())
    def kill_and_restart(self, keeps_mine):
        draft = self.draft = Draft(self.path, self.annotator)
        left = draft.recovery.left()
        self.carry_over(lambda choices: left and draft.restore(left, choices), keeps_mine)
        self.history, draft.done = [], []

    @rule()
    def teach(self):
        """No model gives the labels of this file, so they may all be a person's."""
        steps = len(self.draft.done)
        self.draft.relabel(self.annotator, [self.annotator])
        del self.draft.done[steps:]

    @invariant()
    def the_page_has_what_people_wrote(self):
        assert state_of(self.draft.data()) == self.mine


def test_any_sitting_loses_nothing(tmp_path):
    numbers = count()
    run_state_machine_as_test(
        lambda: Sitting(tmp_path / f"{next(numbers)}.xml"),
        settings=settings(max_examples=25, stateful_step_count=20, phases=[Phase.generate]),
    )


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "a.xml"
    path.write_bytes(document(f"<listBibl>\n<bibl>{BOOK}</bibl>\n<bibl>{FRENCH}</bibl></listBibl>"))
    draft = Draft(path, Annotator(cert=True))
    corrected(draft, Correction("label", 0, start=42, end=48, label="edition"))
    return draft


def edit_elsewhere(draft, old, new):
    draft.path.write_bytes(draft.path.read_bytes().replace(old.encode(), new.encode()))


def test_a_corrected_word_and_new_white_space_merge_with_a_correction(draft):
    edit_elsewhere(draft, "Crossing Places.", "Crossing\r\n   Palaces.")
    draft.merge({})
    assert re.search(r"Crossing\r\n   Palaces</title>\. <edition>Oxford<", draft.data().decode())
    draft.undo()
    assert b"<edition>" not in draft.data() and b"Palaces" in draft.data()


def test_restored_labels_are_not_taken_for_the_models(tmp_path):
    sitting = Sitting(tmp_path / "a.xml")
    sitting.confirm(0)
    sitting.save(False)
    sitting.undo()
    sitting.kill_and_restart(False)
    sitting.teach()
    assert state_of(sitting.draft.data())[0] == ("pubPlace", "extent", False)


def test_work_on_a_reference_that_is_gone_is_shown(draft):
    edit_elsewhere(draft, f"<bibl>{BOOK}</bibl>", "")
    with pytest.raises(Clashes) as raised:
        draft.merge({})
    [clash] = raised.value.clashes
    assert clash.theirs is None and "<edition>Oxford" in clash.mine.source


def test_a_file_that_is_gone_is_made_again_only_on_request(draft):
    draft.path.unlink()
    with pytest.raises(Gone):
        draft.save()
    assert not draft.path.exists()
    draft.save(anew=True)
    assert b"<edition>Oxford" in draft.path.read_bytes()
    assert Draft(draft.path, draft.annotator).recovery.left() is None


def test_a_folder_is_sorted_and_counted_as_people_would(tmp_path):
    for name in ("10", "2", "1"):
        (tmp_path / f"{name}.xml").write_bytes(document(f"<p>So.<note>See {BOOK}</note></p>"))
    workspace = Workspace(tmp_path, notes=True)
    assert workspace.names() == ["1.xml", "2.xml", "10.xml"]
    assert workspace.progress(2) == (0, 1)
