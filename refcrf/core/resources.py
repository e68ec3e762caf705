"""The stylesheets, schemas and models that ship with the package."""

from pathlib import Path

from refcrf.core.errors import RefcrfError, located
from refcrf.core.files import StrPath, make_folder, write_atomically

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds these folders inside the package; a checkout holds them beside it.
ROOT = PACKAGE if (PACKAGE / "xslt").is_dir() else PACKAGE.parent
XSLT = ROOT / "xslt"
SCHEMAS = ROOT / "schemas"
LANGUAGES = ROOT / "data/languages"
MODELS = PACKAGE / "models"
RULES = ("v1", "v2", "v3", "notes")


def rule_path(rule: StrPath) -> Path:
    if rule in RULES:
        return XSLT / f"{rule}.xsl"
    if not Path(rule).is_file():
        raise RefcrfError(located(rule, None, f"no such stylesheet, nor one of {', '.join(RULES)}"))
    return Path(rule)


def copy_stylesheets(folder: StrPath, *, overwrite: bool = False) -> list[Path]:
    """Copy the stylesheets, their words and the schemas into `folder`, and return the copies."""
    contents = {
        Path(folder, file.relative_to(ROOT)): file.read_bytes()
        for file in sorted([*XSLT.rglob("*"), *SCHEMAS.rglob("*"), *LANGUAGES.iterdir()])
        if file.is_file()
    }
    for target, content in contents.items():
        if not overwrite and target.is_file() and target.read_bytes() != content:
            raise RefcrfError(located(target, None, "exists and differs; nothing was copied"))
    for target, content in contents.items():
        make_folder(target.parent)
        write_atomically(target, content)
    return list(contents)
