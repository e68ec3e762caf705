"""Fetches the corpus of the published experiments into the user's cache, once."""

import os
from pathlib import Path

from refcrf.core.errors import RefcrfError

REVUES_URL = (
    "https://raw.githubusercontent.com/OpenEdition/bilbo2/"
    "072fd29ebc860fccb9b4a560d2c2ed7c18a67909/resources/corpus/bibl/oe_bibl_en_fr.xml"
)
REVUES_SHA256 = "e2a3bf5003899ec1be7d8bcee6b8d5f1ef7b6c375e6b60c9de11ac021d06c98c"


def revues_corpus() -> Path:
    import pooch  # slow to import, and seldom needed

    url = os.environ.get("REFCRF_CORPUS_URL", REVUES_URL)
    cache = os.environ.get("REFCRF_CACHE") or pooch.os_cache("refcrf")
    try:
        return Path(pooch.retrieve(url, f"sha256:{REVUES_SHA256}", "oe_bibl_en_fr.xml", cache))
    except OSError as error:
        cause = f"cannot download {url} ({type(error).__name__}); fetch it and give it as FILE"
        raise RefcrfError(cause) from error
    except ValueError as error:
        raise RefcrfError(f"{url}: {error}") from error
