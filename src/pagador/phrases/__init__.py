"""What the referee says, from one TOML file for each language in this folder."""

import tomllib
from functools import cache
from importlib.resources import files

from pagador.errors import InputError


@cache
def _phrasebook(lang: str) -> dict[str, dict[str, str]]:
    folder = files(__name__)
    names = (file.name for file in folder.iterdir())
    known = sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))
    if lang not in known:
        raise InputError(f"The referee speaks {' and '.join(known)}, not {lang!r}.")
    return tomllib.loads((folder / f"{lang}.toml").read_text(encoding="utf-8"))


def phrase(lang: str, section: str, key: str, /, **values: object) -> str:
    return _phrasebook(lang)[section][key].format(**values)
