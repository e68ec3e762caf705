import hashlib

import pytest
from helpers import CORPUS, FIXTURES, SAMPLE, assert_one_error, cli, texts
from hypothesis import given
from hypothesis import strategies as st

import refcrf
from refcrf import Model, RefcrfError
from refcrf.core.resources import MODELS

STORED = FIXTURES / "format-1"


def saved(model, path):
    model.save(path)
    return path.read_bytes()


def test_a_model_records_how_it_was_made(small_model, tmp_path):
    small_model.save(tmp_path / "m")
    model = Model.load(tmp_path / "m")
    assert (model.rule, model.tokenisation, model.features) == ("v2", "text", "words")
    assert model.training == {"sample-corpus.xml": 24}
    assert {"surname", "pubplace"} < set(model.labels)
    assert refcrf.annotate(SAMPLE, model) == refcrf.annotate(SAMPLE, small_model)


@pytest.mark.parametrize("features", ["words", "rich"])
def test_training_is_repeatable(tmp_path, features):
    first, second = (
        saved(refcrf.train(CORPUS, "v2", features=features), tmp_path / name) for name in "ab"
    )
    assert first == second


def test_token_label_xml_trains_the_same_model_as_its_tei(small_model):
    xml = refcrf.transform(CORPUS, "v2", parameters={"tokenisation": "text"})
    model = refcrf.train(xml.encode(), features="words")
    assert refcrf.annotate(SAMPLE, model) == refcrf.annotate(SAMPLE, small_model)


def test_element_labels_are_written_with_their_tei_names(small_model):
    reference = b"<bibl>Vane, Ruth, Rivers and Trade, London, Polity, 1999.</bibl>"
    assert texts(refcrf.annotate(reference, small_model).data, "pubPlace") == ["London"]


def test_a_model_with_the_published_tokenisation_cannot_annotate():
    model = refcrf.train(CORPUS, "v1", parameters={"tokenisation": "markup"}, features="words")
    with pytest.raises(RefcrfError, match="tokenisation=text"):
        refcrf.annotate(SAMPLE, model)


@given(st.data())
def test_any_damage_is_a_clear_error(small_model, tmp_path, data):
    whole = saved(small_model, tmp_path / "m")
    at = data.draw(st.integers(0, len(whole) - 1))
    flipped = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
    (tmp_path / "m").write_bytes(data.draw(st.sampled_from([whole[:at], flipped])))
    with pytest.raises(RefcrfError, match="model"):
        Model.load(tmp_path / "m")


@pytest.mark.parametrize(("version", "message"), [(b"1", "damaged"), (b"3", "newer refcrf")])
def test_a_right_checksum_over_other_content_is_refused(tmp_path, version, message):
    checksum = hashlib.sha256(b"PK").hexdigest().encode()
    (tmp_path / "m").write_bytes(b"refcrf model %s\n%s\nPK" % (version, checksum))
    assert_one_error(cli("annotate", SAMPLE, "--model", tmp_path / "m"), message)


@pytest.mark.parametrize("name", ["words", "rich"])
def test_stored_models_label_as_they_did_when_they_were_stored(name):
    """Never rewrite these fixtures: users have files like them."""
    result = refcrf.evaluate(STORED / "test.tokens.xml", STORED / f"{name}.model")
    stored = (STORED / f"{name}.confusions.txt").read_text().splitlines()
    assert sorted(f"{a} {b} {n}" for (a, b), n in result.confusions.items()) == stored
    reference = b"<bibl>Vane, Ruth et Norcott, Paul, Rivers and Trade, London, Polity, 1999.</bibl>"
    labelled = refcrf.annotate(reference, STORED / f"{name}.model").data
    assert texts(labelled, "surname") == ["Vane", "Norcott"]


def test_a_stored_model_with_a_network_labels_as_it_did():
    """Its network is random, so its mistakes change with any of the network's inputs."""
    model = FIXTURES / "format-2/taught.model"
    result = refcrf.evaluate(STORED / "test.tokens.xml", model)
    stored = model.with_suffix(".confusions.txt").read_text().splitlines()
    assert sorted(f"{a} {b} {n}" for (a, b), n in result.confusions.items()) == stored
    reference = b"<bibl>HA = Halvorsen, Bridges and Their Keepers, 2003.</bibl>"
    assert texts(refcrf.annotate(reference, model).data, "abbr") == ["HA"]
    assert Model.load(model)._notes.training == {"notes-en.xml": 30}


def test_the_bundled_models_fit_in_a_wheel_of_40_mb():
    assert sum(file.stat().st_size for file in MODELS.iterdir()) <= 38_000_000


def test_a_recipe_adds_own_references_and_keeps_test_references_out(tmp_path):
    (tmp_path / "dev").mkdir()
    lines = CORPUS.read_text("utf-8").splitlines()
    (tmp_path / "dev/test.xml").write_text("\n".join([*lines[:5], lines[-1]]), "utf-8")
    (tmp_path / "public.xml").write_bytes(CORPUS.read_bytes())
    styles = (CORPUS.parent / "recipe/styles.toml").as_posix()
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(f"""
        rule = "v3"
        never = "dev/*.xml"
        without-typography = 0.5
        repeat-own = 2
        members = 1
        corpus = [{{ name = "public", files = "public.xml" }}]
        [styles]
        file = "{styles}"
        pattern = "{{entry}}"
        count = {{ fr = 20 }}
        stock = [{{ files = "public.xml" }}]
    """)
    model = refcrf.train_recipe(recipe, tmp_path, CORPUS)
    assert model.training == {"public": 22, "sample-corpus.xml": 48, "restyled": 20}


def test_a_recipe_needs_neither_styles_nor_test_files(tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("""
        rule = "v3"
        without-typography = 0.5
        repeat-own = 2
        members = 1
        corpus = [{ name = "own", files = "sample-corpus.xml" }]
    """)
    assert refcrf.train_recipe(recipe, CORPUS.parent).training == {"own": 24}
