"""The report on links as a page, in the look of the review page."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from refcrf.core.files import UNNAMED
from refcrf.core.pages import rendered
from refcrf.documents.word.paragraph import Paragraph
from refcrf.works.report import Section


def page(
    report: Mapping[str, Any],
    sections: Mapping[str, Section],
    manuscripts: Mapping[str, Mapping[int, Paragraph]],
) -> str:
    rows = [row for key in sections for row in report[key]]
    places = [
        place
        for row in rows
        for place in (
            row
            if isinstance(row, list)
            else [row, *row.get("candidates", ()), *row.get("repeats", ())]
        )
    ]
    files = sorted({place["file"] for place in places if place["line"]} - {UNNAMED})
    folder = f"{Path(files[0]).parent}{os.sep}" if files else ""
    folder *= all(file.startswith(folder) for file in files)
    template = Path(__file__).with_name("page.html")
    return rendered(
        template,
        report=report,
        sections=sections,
        files=files,
        folder=folder,
        manuscripts=manuscripts,
    )
