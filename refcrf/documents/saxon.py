"""Runs stylesheets and XPath expressions, and turns Saxon's complaints into one message.

One thread at a time is in Saxon: compiled stylesheets are shared, and so is descriptor 2.
"""

import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, Any

from saxonche import PySaxonApiError, PySaxonProcessor

from refcrf.core.errors import RefcrfError, located
from refcrf.core.resources import XSLT
from refcrf.documents.address_space import NO_ADDRESS_SPACE, has_address_space
from refcrf.documents.document import SOURCE_NAMESPACE, TEI_NAMESPACE, Document

Parameters = Mapping[str, str]

_REPORT = re.compile(
    r"^(?:\w+ )?(?:[Ee]rror|Warning)\b.* line \d+ .*\n(?:[ \t].*\n)*", re.MULTILINE
)
_SELECTION = """let $found := ({}), $nodes := $found[. instance of node()] return
    if (count($nodes) lt count($found)) then 'values'
    else if ($nodes[. instance of attribute()]) then 'attributes'
    else if ($nodes and empty($nodes/descendant-or-self::*)) then 'text'
    else string-join(('elements', $nodes/descendant-or-self::*/@_src:event), ' ')"""

_LONGEST_KEPT = 10_000_000

_lock = threading.RLock()
_started = threading.Event()


def check_address_space() -> None:
    """Where it cannot reserve its address space, Saxon ends the process without a cause."""
    if not is_running() and not has_address_space():
        raise RefcrfError(NO_ADDRESS_SPACE)


@cache
def _processor() -> Any:
    check_address_space()
    _started.set()
    return PySaxonProcessor(license=False)


def is_running() -> bool:
    return _started.is_set()


def _scratch_file() -> IO[bytes]:
    """In memory where that is possible, so that a full disk is reported by whoever writes to it."""
    if sys.platform == "linux":
        return os.fdopen(os.memfd_create("saxon"), "w+b")
    return tempfile.TemporaryFile()


@contextmanager
def _explained(subject: str | Path) -> Iterator[None]:
    """Saxon prints the code and line of an error to descriptor 2, not into the exception.

    What else arrives there meanwhile, from xsl:message or from other threads, is passed on.
    """
    failure = None
    with _scratch_file() as capture:
        saved = os.dup(2)
        try:
            os.dup2(capture.fileno(), 2)
            yield
        except PySaxonApiError as error:
            failure = error
        finally:
            os.dup2(saved, 2)
            os.close(saved)
        capture.seek(0)
        printed = capture.read().decode(errors="replace")
    if others := (_REPORT.sub("", printed).lstrip("\n") if failure else printed):
        print(others, end="", file=sys.stderr, flush=True)
    if failure:
        details = f"{printed} {failure}"
        line = re.search(rf"line (\d+)[^\n]* of {re.escape(Path(subject).name)}", details)
        cause = " ".join(str(failure).split()) or " ".join(details.split())
        raise RefcrfError(located(subject, line and int(line[1]), cause)) from failure


def _compile(stylesheet: Path) -> Any:
    compiler = _processor().new_xslt30_processor()
    return compiler.compile_stylesheet(stylesheet_file=str(stylesheet.resolve()))


_compile_bundled = lru_cache(_compile)


def _parsed(document: Document | str) -> Any:
    subject, xml = ("XML", document) if isinstance(document, str) else (document.name, document.xml)
    return (_parse_once if len(xml) < _LONGEST_KEPT else _parse)(subject, xml)


def _parse(subject: str, xml: str) -> Any:
    # Saxon's parser takes only 100,000 named entities in a document, but any number of these.
    for name, number in (("amp", 38), ("lt", 60), ("gt", 62), ("quot", 34)):
        xml = xml.replace(f"&{name};", f"&#{number};")
    with _explained(subject):
        return _processor().parse_xml(xml_text=xml, encoding="UTF-8")


# Several surveys in a row read the same document.
_parse_once = lru_cache(1)(_parse)


def run_stylesheet(
    stylesheet: Path, document: Document | str, parameters: Parameters | None = None
) -> str:
    """A string must be XML of our own making. A user's XML comes only as a `Document`."""
    with _lock:
        return _run(stylesheet, document, parameters or {})


def _run(stylesheet: Path, document: Document | str, parameters: Parameters) -> str:
    processor, source = _processor(), _parsed(document)
    with _explained(stylesheet):
        executable = (_compile_bundled if XSLT in stylesheet.parents else _compile)(stylesheet)
        executable.clear_parameters()
        for name, value in parameters.items():
            # An untyped value is cast to the parameter's type, as on a command line.
            executable.set_parameter(name, processor.make_atomic_value("untypedAtomic", value))
        executable.set_global_context_item(xdm_item=source)
        return str(executable.apply_templates_returning_string(xdm_value=source, encoding="UTF-8"))


def select_events(document: Document, xpath: str) -> set[int]:
    """The start events of the elements that `xpath` selects, and of those inside them."""
    with _lock:
        kind, *events = _evaluate(document.as_written, xpath, _SELECTION.format(xpath)).split()
    if kind != "elements":
        raise RefcrfError(f"XPath {xpath}: it yields {kind}, but must select elements")
    return set(map(int, events))


def _evaluate(document: Document, shown_as: str, xpath: str) -> str:
    evaluator = _processor().new_xpath_processor()
    evaluator.declare_namespace("", document.namespace)
    evaluator.declare_namespace("tei", document.namespace and TEI_NAMESPACE)
    evaluator.declare_namespace("_src", SOURCE_NAMESPACE)
    evaluator.set_context(xdm_item=_parsed(document))
    with _explained(f"XPath {shown_as}"):
        return str(evaluator.evaluate_single(xpath, encoding="UTF-8").string_value)
