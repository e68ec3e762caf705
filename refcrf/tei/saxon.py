"""Runs stylesheets and XPath expressions, and turns Saxon's complaints into one message."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from saxonche import PySaxonApiError, PySaxonProcessor

from refcrf.errors import RefcrfError, located
from refcrf.resources import XSLT
from refcrf.tei.document import SOURCE_NAMESPACE, TEI_NAMESPACE, Document

Parameters = Mapping[str, str]


@cache
def _processor() -> Any:
    return PySaxonProcessor(license=False)


def is_running() -> bool:
    return _processor.cache_info().currsize > 0


@contextmanager
def _explained(subject: str | Path) -> Iterator[None]:
    """Saxon prints the code and line of an error to descriptor 2, not into the exception."""
    sys.stderr.flush()
    with tempfile.TemporaryFile() as printed:
        saved = os.dup(2)
        os.dup2(printed.fileno(), 2)
        try:
            yield
        except PySaxonApiError as error:
            printed.seek(0)
            details = f"{printed.read().decode(errors='replace')} {error}"
            line = re.search(rf"line (\d+)[^\n]* of {re.escape(Path(subject).name)}", details)
            cause = " ".join(str(error).split()) or " ".join(details.split())
            raise RefcrfError(located(subject, line and int(line[1]), cause)) from error
        finally:
            os.dup2(saved, 2)
            os.close(saved)
        printed.seek(0)
        sys.stderr.write(printed.read().decode(errors="replace"))  # the user's own xsl:message


def _compile(stylesheet: Path) -> Any:
    compiler = _processor().new_xslt30_processor()
    return compiler.compile_stylesheet(stylesheet_file=str(stylesheet.resolve()))


_compile_bundled = lru_cache(_compile)


def _parsed(document: Document) -> Any:
    # Saxon's parser takes only 100,000 named entities in a document, but any number of these.
    xml = document.xml
    for name, number in (("amp", 38), ("lt", 60), ("gt", 62), ("quot", 34)):
        xml = xml.replace(f"&{name};", f"&#{number};")
    with _explained(document.name):
        return _processor().parse_xml(xml_text=xml, encoding="UTF-8")


def run_stylesheet(
    stylesheet: Path, document: Document, parameters: Parameters | None = None
) -> str:
    processor, source = _processor(), _parsed(document)
    with _explained(stylesheet):
        executable = (_compile_bundled if XSLT in stylesheet.parents else _compile)(stylesheet)
        executable.clear_parameters()
        for name, value in (parameters or {}).items():
            # An untyped value is cast to the parameter's type, as on a command line.
            executable.set_parameter(name, processor.make_atomic_value("untypedAtomic", value))
        executable.set_global_context_item(xdm_item=source)
        return str(executable.apply_templates_returning_string(xdm_value=source, encoding="UTF-8"))


def select_events(document: Document, xpath: str) -> set[int]:
    """The start events of the elements that `xpath` selects, and of those inside them."""
    evaluator = _processor().new_xpath_processor()
    evaluator.declare_namespace("", document.namespace)
    evaluator.declare_namespace("tei", document.namespace and TEI_NAMESPACE)
    evaluator.set_context(xdm_item=_parsed(document))
    events = f"string-join(({xpath})/descendant-or-self::*/@Q{{{SOURCE_NAMESPACE}}}event, ' ')"
    with _explained(f"XPath {xpath}"):
        found = evaluator.evaluate_single(events, encoding="UTF-8")
    return set(map(int, found.string_value.split()))
