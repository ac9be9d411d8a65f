"""What a section of the site hands to the builder. Addresses have no leading slash."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Page:
    address: str  # a folder, such as "glosario/"; the home page's is empty
    template: str
    title: str
    description: str
    context: Mapping[str, Any] = field(default_factory=dict)
    styles: tuple[str, ...] = ()  # under static/
    scripts: tuple[str, ...] = ()
    script_text: Mapping[str, Any] = field(default_factory=dict)
    searchable: bool = True


@dataclass(frozen=True)
class File:
    address: str
    content: bytes | str

    @classmethod
    def json(cls, address: str, data: object) -> "File":
        text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        return cls(address, text)


@dataclass(frozen=True)
class Entry:
    """A lesson or a tool, as an index lists it."""

    id: str
    address: str
    title: str
    summary: str
