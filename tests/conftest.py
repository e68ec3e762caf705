import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import CORPUS, ROOT, run
from hypothesis import HealthCheck, settings

import refcrf
from refcrf.tagging.crf import Crf

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """Where edit keeps its copies of unsaved work."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


def required(found, what):
    """Users' runs skip what they lack. CI must lack nothing."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    required((folder / "corpora").is_dir(), "the corpora and documents in ../shared")
    return folder


@pytest.fixture(scope="session")
def revues(shared):
    return shared / "corpora/revues/bibl.xml"


@pytest.fixture(scope="session")
def program():
    return lambda name: required(shutil.which(name), f"{name} on the PATH")


@pytest.fixture(scope="session")
def engine(program):
    """Runs a stylesheet on a file with no Python involved, and returns the result."""

    def transform(name, stylesheet, source):
        if name == "java":
            jar = Path(os.environ.get("SAXON_JAR", "/usr/share/java/Saxon-HE.jar"))
            required(jar.is_file(), "Saxon-HE for Java (set SAXON_JAR)")
            command = [program("java"), "-cp", jar, "net.sf.saxon.Transform"]
        else:
            command = [program("xslt3")]
        return run(*command, f"-xsl:{stylesheet}", f"-s:{source}", check=True).stdout

    return transform


@pytest.fixture(scope="session")
def tei_errors(shared, program):
    """Jing's complaints about the given files, under tei_all.rng."""

    def errors(*files):
        result = run(program("jing"), shared / "schemas/tei_all.rng", *files)
        found = result.stdout.decode().splitlines()
        assert bool(found) == bool(result.returncode), result.stderr
        return found

    return errors


@pytest.fixture(scope="session")
def browser(program):
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        required(None, "playwright")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    executable = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=quiet)


@pytest.fixture(scope="session")
def small_model():
    return refcrf.train(CORPUS, "v2", features="words")


@pytest.fixture
def arbitrary_labels(monkeypatch):
    """Every CRF then gives runs of states drawn by the seed."""

    def use(seed):
        def decode(crf, scores, _bounds, path, *_, **__):
            chance = np.random.default_rng(seed)
            states = chance.integers(len(crf.states), size=len(scores))
            path[:] = np.repeat(states, chance.integers(1, 6, len(scores)))[: len(scores)]

        monkeypatch.setattr(Crf, "decode", decode)

    return use
