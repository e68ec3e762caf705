"""A trained model, and its file: a header line, a checksum line, then NumPy arrays."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from refcrf.core.arrays import Ints
from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath, read_source, write_atomically
from refcrf.core.resources import MODELS
from refcrf.tagging.ensemble import Ensemble
from refcrf.tagging.features import FEATURE_SETS
from refcrf.tagging.storage import Description, packed, unpacked

_MAGIC = b"refcrf model "
_VERSIONS = (b"1", b"2")
"""Version 2 adds a network, and a model for notes inside one for fields. Only it is written."""
_NOTES = "notes-"
_DESCRIPTION = (
    "rule",
    "scheme",
    "tokenisation",
    "features",
    "training",
    "stylesheet",
    "parameters",
)


@dataclass(frozen=True, eq=False)
class Model:
    """Get one from `train`, `Model.load` or `Model.bundled`."""

    rule: str
    scheme: str
    tokenisation: str
    features: str
    training: dict[str, int]
    """How many references came from each source."""
    stylesheet: str
    """The rule as it was given to `train`: a bundled rule's name, or a path."""
    parameters: dict[str, str]
    _tagger: Ensemble = field(repr=False)
    _fingerprints: Ints = field(repr=False)
    _notes: "Model | None" = field(default=None, repr=False)
    """In a taught model, the model for notes that was taught with it."""

    @property
    def labels(self) -> list[str]:
        return self._tagger.labels

    @staticmethod
    def bundled(*, notes: bool = False) -> "Model":
        """refcrf's own model for fields, or the one that finds references in notes."""
        return _bundled("notes" if notes else "references")

    @staticmethod
    def load(path: StrPath) -> "Model":
        name, data = read_source(path)
        header, checksum, payload = [*data.split(b"\n", 2), b"", b""][:3]
        if not header.startswith(_MAGIC):
            raise RefcrfError(located(name, None, "not a refcrf model"))
        if hashlib.sha256(payload).hexdigest().encode() != checksum:
            raise RefcrfError(located(name, None, "the model is damaged: its checksum is wrong"))
        if header.removeprefix(_MAGIC) not in _VERSIONS:
            raise RefcrfError(located(name, None, "the model's format needs a newer refcrf"))
        try:
            with np.load(io.BytesIO(payload), allow_pickle=False) as arrays:
                model = _unpacked(json.loads(arrays["description"].tobytes()), arrays)
        except (
            ValueError,
            LookupError,
            TypeError,
            EOFError,
            zipfile.BadZipFile,
            zlib.error,
        ) as error:
            raise RefcrfError(located(name, None, f"the model is damaged: {error}")) from error
        if model.features not in FEATURE_SETS:
            cause = f"the model's feature set {model.features} needs a newer refcrf"
            raise RefcrfError(located(name, None, cause))
        return model

    def save(self, path: StrPath) -> None:
        description, arrays = _packed(self)
        arrays["description"] = np.frombuffer(json.dumps(description).encode(), np.uint8)
        stream = io.BytesIO()
        np.savez(stream, **arrays)  # unpacking a compressed one would add a tenth to start-up
        checksum = hashlib.sha256(stream.getvalue()).hexdigest().encode()
        write_atomically(path, b"\n".join([_MAGIC + _VERSIONS[-1], checksum, stream.getvalue()]))


@cache
def _bundled(name: str) -> Model:
    return Model.load(MODELS / f"{name}.model")


def as_model(model: Model | StrPath | None, *, notes: bool = False, fast: bool = False) -> Model:
    if not isinstance(model, Model):
        model = Model.bundled(notes=notes) if model is None else Model.load(model)
    if notes and model._notes:
        model = model._notes
    return replace(model, _tagger=model._tagger.faster()) if fast else model


def notes_model_for(model: Model, chosen: Model | StrPath | None, *, fast: bool = False) -> Model:
    """The chosen one, or else the one that `model` was taught with, or else the bundled one."""
    return as_model(chosen or model._notes, notes=True, fast=fast)


def _packed(model: Model) -> tuple[Description, dict[str, Any]]:
    of_tagger, arrays = packed(model._tagger)
    description = {name: getattr(model, name) for name in (*_DESCRIPTION, "labels")} | of_tagger
    arrays["fingerprints"] = model._fingerprints
    if model._notes:
        description["notes"], of_notes = _packed(model._notes)
        arrays |= {_NOTES + name: array for name, array in of_notes.items()}
    return description, arrays


def _unpacked(description: Description, arrays: Mapping[str, Any], prefix: str = "") -> Model:
    return Model(
        **{name: description[name] for name in _DESCRIPTION},
        _tagger=unpacked(description, arrays, prefix),
        _fingerprints=arrays[f"{prefix}fingerprints"],
        _notes=_unpacked(description["notes"], arrays, _NOTES) if "notes" in description else None,
    )
