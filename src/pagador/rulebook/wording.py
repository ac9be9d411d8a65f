"""Names, titles, notes, summaries and caveats, which a rulebook may give in several languages."""

from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from pagador.errors import InputError
from pagador.rulebook.fields import parse_language, parse_text
from pagador.spelling import show

TRANSLATABLE = ("name", "title", "note", "summary", "caveat")


class Translation(NamedTuple):
    key: str
    language: str
    text: str


class Worded(BaseModel):
    """A table whose texts are plain attributes, each in the first language that it was given in."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    translations: tuple[Translation, ...] = Field((), exclude=True, repr=False)

    def language_of(self, key: str) -> str | None:
        """The language of an attribute such as `summary`. None if the file does not say."""
        return next((it.language for it in self.translations if it.key == key), None)

    def in_language(self, language: str) -> Self:
        """The same, with each text in this language, or in a variety of it, if it was given so."""
        wanted = parse_language(language)

        def distance(it: Translation) -> tuple[bool, bool]:
            return it.language != wanted, it.language.split("-")[0] != wanted.split("-")[0]

        ordered = tuple(sorted(self.translations, key=distance))
        texts = {it.key: it.text for it in reversed(ordered)}
        return self.model_copy(update={**texts, "translations": ordered})

    def as_written(self) -> dict[str, dict[str, str]]:
        """The texts that were given by language, as a file holds them."""
        texts: dict[str, dict[str, str]] = {}
        for key, language, text in self.translations:
            texts.setdefault(key, {})[language] = text
        return texts


def parse_translations(written: object) -> dict[str, str]:
    """A table of texts by language. A blank one is a translation yet to be made."""
    texts: dict[str, str] = {}
    for code, text in written.items() if isinstance(written, dict) else ():
        try:
            language = parse_language(code)
        except InputError:
            raise InputError(
                f'is given by language, and {show(code)} is none. Use a code, such as "es".'
            ) from None
        if language in texts:
            raise InputError(f"is given twice in {language}. Keep one.")
        if not isinstance(text, str) or text.strip():
            texts[language] = parse_text(text)
    return texts
