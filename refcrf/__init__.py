"""Labels bibliographic references in TEI. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from refcrf.core.errors import RefcrfError
    from refcrf.core.reference import Field, Reference
    from refcrf.core.resources import copy_stylesheets
    from refcrf.pipeline.archive import Outcome, annotate_files
    from refcrf.pipeline.parsing import parse
    from refcrf.pipeline.reading import references
    from refcrf.pipeline.reviewing import review
    from refcrf.pipeline.stages import Annotation, annotate
    from refcrf.pipeline.word.queries import queries
    from refcrf.tagging.model import Model
    from refcrf.training.corpus import transform
    from refcrf.training.evaluation import evaluate
    from refcrf.training.experiments import Experiment, experiment
    from refcrf.training.inspection import Inspection, inspect
    from refcrf.training.models import train
    from refcrf.training.recipe.build import train_recipe
    from refcrf.training.reports.page import report_page
    from refcrf.training.scores import Evaluation, Score
    from refcrf.training.teaching.teach import Teaching, teach
    from refcrf.training.validation import Problem, validate
    from refcrf.web.service import create_app
    from refcrf.works.report import LinkReport

__all__ = [
    "Annotation", "Evaluation", "Experiment", "Field", "Inspection", "LinkReport", "Model",
    "Outcome", "Problem", "RefcrfError", "Reference", "Score", "Teaching", "annotate",
    "annotate_files", "copy_stylesheets", "create_app", "evaluate", "experiment", "inspect",
    "parse", "queries", "references", "report_page", "review", "teach", "train", "train_recipe",
    "transform", "validate",
]  # fmt: skip

# Each name is imported on first use, so that a command pays only for what it needs.
_MODULES = {
    "pipeline.stages": "Annotation annotate",
    "pipeline.archive": "Outcome annotate_files",
    "training.corpus": "transform",
    "core.errors": "RefcrfError",
    "training.evaluation": "evaluate",
    "training.experiments": "Experiment experiment",
    "training.inspection": "Inspection inspect",
    "works.report": "LinkReport",
    "tagging.model": "Model",
    "pipeline.parsing": "parse",
    "pipeline.word.queries": "queries",
    "pipeline.reading": "references",
    "core.reference": "Field Reference",
    "training.recipe.build": "train_recipe",
    "training.reports.page": "report_page",
    "core.resources": "copy_stylesheets",
    "pipeline.reviewing": "review",
    "training.scores": "Evaluation Score",
    "training.models": "train",
    "training.teaching.teach": "Teaching teach",
    "training.validation": "Problem validate",
    "web.service": "create_app",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f"refcrf.{module}"), name)
        raise AttributeError(f"module 'refcrf' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
