"""The stages that every job takes, in order. Data goes one way: read, find, tag, resolve, write."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from refcrf.core.errors import RefcrfError
from refcrf.core.files import Source, StrPath, read_source
from refcrf.core.progress import Progress, silent
from refcrf.documents.selection import wrapped
from refcrf.pipeline.labelling.annotator import Annotator
from refcrf.pipeline.options import Annotating, LookingUp, Options, files_named, with_defaults
from refcrf.pipeline.word.conversion import converted
from refcrf.tagging.model import Model

if TYPE_CHECKING:
    from refcrf.pipeline.resolving.lookup import Lookup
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
        libraries = files_named({"bibliography": options["bibliography"]})
        if options["link_as"] and not libraries:
            raise RefcrfError("--link-as needs --bibliography")
        self.options = options = options | {"link": options["link"] or bool(libraries)}
        self.linker, self.lookup = None, lookup_for(options)
        self.annotator = Annotator(model, jobs=jobs, **options)
        if options["link"]:
            from refcrf.pipeline.resolving.linking import Linker  # slow to import

            self.linker = Linker(self.annotator, libraries, options["link_as"])

    def annotate(
        self, name: str, data: bytes, target: StrPath | None = None, progress: Progress = silent
    ) -> Annotation:
        """The same bytes, with tags. `target` is where they will lie, if not in place of `name`."""
        counts, links = Counter[str](), None
        data, paragraphs = converted(self.annotator, name, data, counts)
        selection = wrapped(data)
        source = self.annotator.read(name, selection.data)
        document, found = self.annotator.find(source, counts)
        if self.linker:
            document = self.linker.link_notes(source, document, counts)
        data = self.annotator.with_fields(document, counts, found)
        if self.linker:
            data, links = self.linker.link(name, data, target)
        if self.lookup:
            data, links = self.lookup.annotate(self.annotator, name, data, links, progress)
        if links and paragraphs is not None:
            links.manuscripts[name] = paragraphs
        return Annotation(selection.unwrapped(data), +counts, links)


def lookup_for(options: LookingUp) -> "Lookup | None":
    if not options["lookup"]:
        if options["mailto"] or options["lookup_url"]:
            raise RefcrfError("--mailto and --lookup-url need --lookup crossref")
        return None
    if options["lookup"] != "crossref":
        raise RefcrfError(f"--lookup knows only crossref, not {options['lookup']}")
    from refcrf.pipeline.resolving.lookup import Lookup  # slow to import

    return Lookup(options["lookup_url"], options["mailto"])


def annotate(
    source: Source,
    model: Model | StrPath | None = None,
    *,
    target: StrPath | None = None,
    jobs: int = 1,
    progress: Progress = silent,
    **options: Unpack[Annotating],
) -> Annotation:
    """Label the references of a file, or of its bytes. The options are `refcrf annotate`'s.

    Links to a `bibliography` are relative to `target`, the place where the result will be saved.
    """
    pipeline = Pipeline(model, with_defaults(Annotating, options), jobs)
    return pipeline.annotate(*read_source(source), target, progress)
