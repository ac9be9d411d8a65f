"""The site's text files, and the Jinja environment that sets them in pages."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from pagador.site.source import ContentError, Snippet

_HERE = Path(__file__).parent
CONTENT = _HERE / "content"
STATIC = _HERE / "static"
EARLY_SCRIPT = STATIC / "shared" / "early.js"
TEMPLATES = _HERE / "templates"


def read_text(folder: Path) -> dict[str, Any]:
    """Every TOML file of a language's folder, by its name."""
    return {file.stem: Snippet.read(file).toml() for file in sorted(folder.glob("*.toml"))}


def fill(wording: str, /, **values: object) -> Markup:
    """Put values in a wording's {placeholders}. Whatever is not markup already is escaped."""
    try:
        return escape(wording).format(**values)
    except KeyError as error:
        raise ContentError(f"Nothing fills {{{error.args[0]}}} in {wording!r}.") from None


class Templates(jinja2.Environment):
    def __init__(self) -> None:
        super().__init__(
            loader=jinja2.FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.filters["fill"] = fill
        self.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A wording may be called "values" or "update" and must win over the dict's method.
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)
