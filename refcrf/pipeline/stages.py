"""The stages that every job takes, in order. Data goes one way: read, find, tag, resolve, write."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from refcrf.core.files import Source, StrPath, read_source
from refcrf.documents.selection import wrapped
from refcrf.pipeline.annotation import Annotator
from refcrf.pipeline.manuscript import converted
from refcrf.pipeline.options import Annotating, Options, with_defaults
from refcrf.tagging.model import Model

if TYPE_CHECKING:
    from refcrf.works.report import LinkReport


@dataclass(frozen=True)
class Annotation:
    data: bytes
    counts: Counter[str]
    """How many references were `labelled`, or left alone as `marked`, `empty`, `no-fields`,
    `in-header` or `not-selected`; and how many were `found-in-lists` or `found-in-notes`."""
    links: "LinkReport | None" = None


class Pipeline:
    """Loads the models and checks the options once, for any number of documents."""

    def __init__(self, model: Model | StrPath | None, options: Options, jobs: int = 1) -> None:
        self.options, self.linker = options, None
        self.annotator = Annotator(model, jobs=jobs, **options)
        if options["link"] or options["bibliography"]:
            from refcrf.pipeline.linking import Linker  # slow to import

            self.linker = Linker(self.annotator, options["bibliography"])

    def annotate(self, name: str, data: bytes, target: StrPath | None = None) -> Annotation:
        """The same bytes, with tags. `target` is where they will lie, if not in place of `name`."""
        counts, links = Counter[str](), None
        selection = wrapped(converted(self.annotator, name, data, counts))
        source = self.annotator.read(name, selection.data)
        document, found = self.annotator.find(source, counts)
        if self.linker:
            document = self.linker.link_notes(source, document, counts)
        data = self.annotator.with_fields(document, counts, found)
        if self.linker:
            data, links = self.linker.link(name, data, target)
        return Annotation(selection.unwrapped(data), +counts, links)


def annotate(
    source: Source,
    model: Model | StrPath | None = None,
    *,
    target: StrPath | None = None,
    jobs: int = 1,
    **options: Unpack[Annotating],
) -> Annotation:
    """Label the references of a file, or of its bytes. The options are `refcrf annotate`'s.

    Links to a `bibliography` are relative to `target`, the place where the result will be saved.
    """
    pipeline = Pipeline(model, with_defaults(Annotating, options), jobs)
    return pipeline.annotate(*read_source(source), target)
