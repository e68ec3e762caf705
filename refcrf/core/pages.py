"""The HTML pages that no stylesheet writes. They have the look of the review page."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from refcrf.core.resources import XSLT


def rendered(template: Path, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader([template.parent, XSLT / "review"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template.name).render(values).strip() + "\n"
