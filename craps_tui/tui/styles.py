"""Where the .tcss files are."""

from pathlib import Path, PurePath

_PACKAGE = Path(__file__).parent.parent
# A wheel has the styles inside the package; a clone has them beside it.
_FOLDER = next(folder for folder in (_PACKAGE / "styles", _PACKAGE.parent / "styles") if folder.is_dir())


def styles(*names: str) -> list[str | PurePath]:
    return [_FOLDER / f"{name}.tcss" for name in names]
