"""A trained model, and its file: a header line, a checksum line, then NumPy arrays."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

import numpy as np

from refcrf.errors import RefcrfError, located
from refcrf.files import StrPath, read_source, write_atomically
from refcrf.reference.arrays import Ints
from refcrf.resources import MODELS
from refcrf.tagging.batch import Batch
from refcrf.tagging.crf import Crf
from refcrf.tagging.features import FEATURE_SETS
from refcrf.tagging.lexicon import Lexicon
from refcrf.tagging.states import label_of

_MAGIC = b"refcrf model "
_VERSION = b"1"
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
    _main: Crf = field(repr=False)
    _names: Crf | None = field(repr=False)
    _lexicon: Lexicon = field(repr=False)
    _fingerprints: Ints = field(repr=False)

    @property
    def labels(self) -> list[str]:
        return sorted({label_of(state) for state in self._main.states})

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
        if header != _MAGIC + _VERSION:
            raise RefcrfError(located(name, None, "the model's format needs a newer refcrf"))
        try:
            with np.load(io.BytesIO(payload), allow_pickle=False) as arrays:
                model = _from_arrays(arrays)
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
        description = {name: getattr(self, name) for name in _DESCRIPTION} | {"labels": self.labels}
        arrays: dict[str, Any] = {"fingerprints": self._fingerprints, **self._lexicon.arrays()}
        for name, crf in (("main", self._main), ("names", self._names)):
            if crf:
                sizes = {column: len(keys) for column, keys in crf.vocabulary.items()}
                description[name] = {"states": crf.states, "columns": sizes}
                arrays |= {f"{name}-{part}": array for part, array in _packed(crf).items()}
        arrays["description"] = np.frombuffer(json.dumps(description).encode(), np.uint8)
        stream = io.BytesIO()
        np.savez(stream, **arrays)  # unpacking a compressed one would add a tenth to start-up
        checksum = hashlib.sha256(stream.getvalue()).hexdigest().encode()
        write_atomically(path, b"\n".join([_MAGIC + _VERSION, checksum, stream.getvalue()]))

    def _scores(self, crf: Crf, batch: Batch) -> Ints:
        features = FEATURE_SETS[self.features]
        extract = features.names if crf is self._names else features.main
        return crf.scores(extract(batch, self._lexicon), len(batch.word))


@cache
def _bundled(name: str) -> Model:
    return Model.load(MODELS / f"{name}.model")


def as_model(model: Model | StrPath | None, *, notes: bool = False, fast: bool = False) -> Model:
    """With `fast`, the model's CRF alone, which is all that a model of format 1 has."""
    if model is None:
        return Model.bundled(notes=notes)
    return model if isinstance(model, Model) else Model.load(model)


def _packed(crf: Crf) -> dict[str, Any]:
    used = np.flatnonzero(crf.weights)
    gaps = np.diff(used, prepend=0)
    return {
        "keys": np.concatenate(list(crf.vocabulary.values())),
        "gaps": gaps.astype(np.min_scalar_type(gaps.max(initial=0))),
        "weights": crf.weights.ravel()[used],
        "transitions": crf.transitions,
    }


def _from_arrays(arrays: Mapping[str, Any]) -> Model:
    description = json.loads(arrays["description"].tobytes())

    def unpacked(name: str) -> Crf:
        states, sizes = description[name]["states"], description[name]["columns"]
        keys = arrays[f"{name}-keys"]
        weights = np.zeros((len(keys) + 1, len(states)), np.int16)
        weights.ravel()[arrays[f"{name}-gaps"].cumsum(dtype=np.intp)] = arrays[f"{name}-weights"]
        columns = np.split(keys, np.cumsum(list(sizes.values()))[:-1])
        transitions = arrays[f"{name}-transitions"].reshape(len(states), len(states))
        return Crf(tuple(states), dict(zip(sizes, columns, strict=True)), weights, transitions)

    return Model(
        **{name: description[name] for name in _DESCRIPTION},
        _main=unpacked("main"),
        _names=unpacked("names") if "names" in description else None,
        _lexicon=Lexicon(*(arrays[part.name] for part in fields(Lexicon))),
        _fingerprints=arrays["fingerprints"],
    )
