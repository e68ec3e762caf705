"""Each option, declared once for the command, the Python function and the service.

The key `notes_model` is the keyword of that name, `--notes-model`, and `?notes-model`.
"""

import os
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypedDict, cast

from refcrf.core.errors import RefcrfError
from refcrf.core.files import StrPath, as_sources
from refcrf.export import FORMATS, KEYS

if TYPE_CHECKING:
    from refcrf.tagging.model import Model


class Option(NamedTuple):
    """With neither `value` nor `choices`, it is a flag."""

    help: str
    value: str = ""
    """What the help calls its value."""
    choices: tuple[str, ...] = ()
    default: Any = None
    repeats: bool = False
    is_file: bool = False
    """It names a file that is read, so no output may replace that, and no request may set it."""
    is_private: bool = False
    """Only the service's operator may set it."""

    @property
    def is_flag(self) -> bool:
        return not (self.value or self.choices)


class Models(TypedDict, total=False):
    fast: Annotated[bool, Option("Use the CRF alone: quicker, and less accurate.")]
    notes_model: Annotated[
        "Model | StrPath | None",
        Option("Your own model for --notes, trained with --xslt notes.", "MODEL", is_file=True),
    ]


class Finding(Models, total=False):
    lists: Annotated[bool, Option("Also find a bibliography that is not yet marked as one.")]
    notes: Annotated[bool, Option("Also find the references in each footnote.")]


class Reading(Finding, total=False):
    complete: Annotated[bool, Option("Label the rest of partly marked references.")]


class LookingUp(TypedDict, total=False):
    lookup: Annotated[
        str | None, Option("Find and check DOIs. It sends references to Crossref.", "crossref")
    ]
    mailto: Annotated[
        str | None,
        Option("For --lookup: your own address, for a faster pace.", "ADDRESS", is_private=True),
    ]
    lookup_url: Annotated[
        str | None, Option("For --lookup: the address of a mirror.", "URL", is_private=True)
    ]


class Serving(Models, LookingUp, total=False):
    """What the operator of the service sets."""


class Matching(LookingUp, total=False):
    bibliography: Annotated[
        StrPath | Iterable[StrPath] | None,
        Option(
            "Match references to this library: TEI, JATS, CSL-JSON, BibTeX or RIS.",
            "FILE",
            repeats=True,
            is_file=True,
        ),
    ]


class Linking(Matching, total=False):
    link: Annotated[bool, Option("Link citations to the bibliography. Implies --notes.")]
    link_as: Annotated[
        str | None,
        Option(
            "Where links to a library go, and any prefix: corresp, ptr=bib:, ref=#. "
            "[default: as in the files]",
            "FORM",
            is_private=True,
        ),
    ]


class Editing(Finding, Linking, total=False):
    """Those of refcrf edit."""


class Annotating(Reading, Linking, total=False):
    cert: Annotated[bool, Option("Put the model's probability on each new element.")]
    header: Annotated[
        bool, Option("Label references in the teiHeader, or the metadata of JATS, too.")
    ]
    select: Annotated[str | None, Option("Only references in or under what this selects.", "XPATH")]
    without: Annotated[
        Collection[str], Option("Never write this element, or @attribute.", "ELEMENT", repeats=True)
    ]
    element_citation: Annotated[
        bool, Option("In JATS, put the fields into an element-citation beside each mixed-citation.")
    ]


class Parsing(Finding, Matching, total=False):
    complete: Annotated[
        bool,
        Option(
            "Label the rest of partly marked references, or give the markup alone.", default=True
        ),
    ]
    layout: Annotated[
        str,
        Option(
            "How text holds its references: one a line, or wrapped over lines.",
            choices=("auto", "lines", "wrapped"),
        ),
    ]
    keys: Annotated[
        str,
        Option(
            "The keys of CSL-JSON, BibTeX and RIS. With id, a reference's xml:id where it has one.",
            choices=KEYS,
        ),
    ]
    unique: Annotated[bool, Option("Give each work once, and leave out short forms.")]
    show_merged: Annotated[bool, Option("With --unique, list the references that were merged.")]
    lacking: Annotated[
        bool,
        Option("Give only the works that the --bibliography lacks, each once.", is_private=True),
    ]
    doi: Annotated[str | None, Option("For crossref: the DOI of the work that cites them.", "DOI")]
    depositor: Annotated[str | None, Option("For crossref: who makes the deposit.", "NAME")]
    email: Annotated[str | None, Option("For crossref: where its report goes.", "ADDRESS")]


class Options(Annotating, Parsing, total=False):
    """All of them, as the stages see them."""


# The functions take these two by position as well, so they are in no group.
MODEL = Option("Your own model, not the bundled one.", "MODEL", is_file=True)
TO = Option("The format to write.", choices=FORMATS)


def declared(group: type) -> dict[str, Option]:
    return {name: kind.__metadata__[0] for name, kind in group.__annotations__.items()}


def default_of(option: Option) -> Any:
    if option.is_flag:
        return bool(option.default)
    return () if option.repeats else option.choices[0] if option.choices else option.default


def checked(name: str, option: Option, value: Any) -> Any:
    """Where an option repeats, one value stands for a list of one."""
    if option.repeats:
        return () if value is None else tuple(as_sources(value))
    if option.choices and value not in option.choices:
        choices = ", ".join(option.choices)
        raise RefcrfError(f"the {name} must be one of {choices}, not {value}")
    return value


def with_defaults(group: type, given: Mapping[str, Any]) -> Options:
    """A value for every option. Only those of `group` may be given."""
    offered = declared(group)
    if unknown := given.keys() - offered.keys():
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
    values = {
        name: checked(name, option, given[name]) if name in given else default_of(option)
        for name, option in (declared(Parsing) | declared(Annotating) | offered).items()
    }
    return cast(Options, values)


def files_named(options: Mapping[str, Any]) -> list[StrPath]:
    """The files that these options make a run read."""
    known = declared(Options) | {"model": MODEL}
    return [
        value
        for name, values in options.items()
        if name in known and known[name].is_file
        for value in (values if isinstance(values, list | tuple) else [values])
        if isinstance(value, str | os.PathLike)
    ]
