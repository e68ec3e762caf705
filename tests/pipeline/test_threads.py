"""The API gives each thread its own result, and leaves standard error as it found it."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import BOOK, CORPUS, SAMPLE, list_bibl

import refcrf

FAILING = """<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="/"><xsl:value-of select="1 idiv count(//absent)"/></xsl:template>
</xsl:stylesheet>"""


@pytest.fixture
def pool():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(8) as threads:
        yield threads
    sys.setswitchinterval(interval)


def test_each_thread_gets_the_result_for_its_own_input_and_options(pool):
    calls = [
        lambda n: refcrf.annotate(list_bibl(f"<hi>{BOOK}</hi> P. {n}."), cert=n % 2).data,
        lambda n: refcrf.annotate(SAMPLE, notes=True, select=f"(//bibl)[{n % 5 + 1}]").data,
        lambda n: refcrf.parse([BOOK, BOOK, f"{BOOK} P. {n}."], "bibtex", unique=bool(n % 2)),
        lambda n: refcrf.review(list_bibl(f"{BOOK} P. {n}.")),
        lambda n: refcrf.transform(
            list_bibl("<hi>Col</hi>ville"),
            "v1",
            parameters={"tokenisation": "text"} if n % 2 else {},
        ),
    ]
    jobs = [(call, n) for n in range(16) for call in calls]
    together = list(pool.map(lambda job: job[0](job[1]), jobs))
    assert together == [call(n) for call, n in jobs]


def test_errors_reach_their_own_thread_and_other_threads_keep_standard_error(pool, tmp_path, capfd):
    def fail(number):
        stylesheet = tmp_path / f"{number}.xsl"
        stylesheet.write_text("\n" * number + FAILING)
        os.write(2, f"thread {number}\n".encode())
        with pytest.raises(refcrf.RefcrfError) as raised:
            refcrf.transform(CORPUS, stylesheet)
        return str(raised.value)

    before = os.fstat(2).st_ino
    messages = list(pool.map(fail, range(40)))
    assert messages == [f"{tmp_path}/{n}.xsl:{n + 2}: Integer division by zero" for n in range(40)]
    assert os.fstat(2).st_ino == before
    assert sorted(capfd.readouterr().err.splitlines()) == sorted(f"thread {n}" for n in range(40))
