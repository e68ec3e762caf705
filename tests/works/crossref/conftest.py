import pytest

from refcrf.works.crossref import client


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """No test can reach the live service, or waits as long as it would want."""
    monkeypatch.setenv("REFCRF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(client, "BASE", "")
    monkeypatch.setattr(client, "BACK_OFF", (0.01, 0.02, 0.04))
