"""All that a page may draw on: rulebooks, their verified clauses, figures, words and templates."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from jinja2 import TemplateError, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from pagador.answers.edge import Analysis, analyze, chart
from pagador.answers.readings import EdgeRange, edge_range
from pagador.answers.side_bets import PricedSideBet, side_bets
from pagador.charts.model import Chart
from pagador.citations.verify import Finding
from pagador.errors import PagadorError
from pagador.rulebook.model import Rulebook
from pagador.rulebook.wording import Worded
from pagador.site import outlines, parts, store
from pagador.site.formats import Formats, Number
from pagador.site.help_lines import Country, read_help_lines
from pagador.site.inputs import taught
from pagador.site.labels import Labels
from pagador.site.languages import Language
from pagador.site.prizes import PrizeWords
from pagador.site.settings import read_settings
from pagador.site.templating import CONTENT, Templates, fill

# Told what the build is doing, and how many of that step's units are done out of how many.
Progress: TypeAlias = Callable[[str, int, int], None]
_Result = TypeVar("_Result")


class Site:
    """One language's edition; by default, that of the first."""

    def __init__(
        self,
        rulebooks: Mapping[str, Rulebook],
        findings: Mapping[str, Mapping[str, Finding]],
        progress: Progress | None = None,
        *,
        language: str | None = None,
        content: Path = CONTENT,
    ) -> None:
        self.settings = read_settings(content)
        self.language = language or self.settings.languages[0]
        self.content = content / self.language
        self.languages = {
            name: Language.read(content / name)
            for name in dict.fromkeys((*self.settings.languages, self.language))
        }
        self._own = self.languages[self.language]
        self.text = self._own.text
        self._formats = cache(self._own.formats)
        self.formats = self.formats_for(None)
        self.labels = Labels(self.text["labels"], self.formats)
        self.prizes = PrizeWords(self.text["prizes"], self.labels)

        locale = self.text["site"]["locale"]
        rulebooks = {name: it.in_language(locale) for name, it in rulebooks.items()}
        self.rulebooks = rulebooks
        self.priced = {name: rulebook for name, rulebook in rulebooks.items() if rulebook.priced}
        self.taught = taught(rulebooks, self.settings.always_taught)
        self.default = next(iter(self.taught.values()))
        self.featured = [rulebooks[name] for name in self.settings.featured if name in rulebooks]
        self.findings = findings
        self.stored = store.stored
        self._results: dict[object, Any] = {}
        self._drawn: dict[object, Markup] = {}
        self._twins: dict[str, list[tuple[Language, str]]] = {}
        self._help_lines = read_help_lines(content / "help.toml")
        self._progress = progress or (lambda step, done, total: None)

        self._templates = Templates()
        for name in ("number", "points", "percent", "date", "month", "listing"):
            self._templates.filters[name] = getattr(self.formats, name)
        self._templates.filters |= parts.FILTERS | {"edge_range": self.edge_range}
        for name in ("placed", "both_ways", "whole_figure"):
            self._templates.filters[name] = getattr(outlines, name)
        self._templates.filters["priced_side_bets"] = self.side_bets
        self._templates.filters["money"] = self._money
        self._templates.filters |= {"plural": self._plural, "worded": self.worded}
        self._templates.globals |= {"site": self, "t": self.text, "link": self.link}
        self.parts: Any = self._templates.get_template("parts.html").module
        self._templates.globals["parts"] = self.parts

    def address(self, kind: str, /, **values: str) -> str:
        """Where a kind of page is in this language, by [addresses] in its site.toml."""
        return self._own.addresses.of(kind, **values)

    def link(self, kind: str, /, **values: str) -> str:
        return "/" + self.address(kind, **values)

    def twins(self, address: str) -> list[tuple[Language, str]]:
        """The page at this address in every edition, this one included."""
        if address not in self._twins:  # each rulebook's page asks again
            twin = partial(self._own.addresses.twin, address)
            self._twins[address] = [(it, twin(it.addresses)) for it in self.languages.values()]
        return self._twins[address]

    def worded(self, table: Worded, key: str) -> Markup:
        """A rulebook's name, note, summary or caveat, marked if it is in another language.

        One that is given in no language is taken to be in the first edition's.
        """
        text = getattr(table, key) or ""
        language = table.language_of(key) or next(iter(self.languages.values())).code
        if not text or language.partition("-")[0] == self._own.code:
            return escape(text)
        return Markup('<span lang="{}">{}</span>').format(language, text)

    def beside(self, rulebook: Rulebook | None = None) -> list[Rulebook]:
        """The featured rulebooks that have a price, and this one."""
        shown = {it.id: it for it in (*self.featured, rulebook) if it and it.priced}
        return list(shown.values())

    def formats_for(self, rulebook: Rulebook | None) -> Formats:
        return self._formats((rulebook.currency if rulebook else None) or self.settings.currency)

    def country(self, rulebook: Rulebook | None) -> str:
        return (rulebook.country if rulebook else None) or self.settings.country

    def jurisdiction(self, rulebook: Rulebook | None) -> str | None:
        return (rulebook.jurisdiction or rulebook.id) if rulebook else None

    def help_lines(self, rulebook: Rulebook | None) -> Country:
        return self._help_lines.get(self.country(rulebook), Country())

    def analysis(self, rulebook: Rulebook) -> Analysis:
        return self._remembered(analyze, rulebook)

    def chart(self, rulebook: Rulebook) -> Chart:
        return self._remembered(chart, rulebook)

    def drawn(self, chart: Chart) -> Markup:
        """A chart's markup, which several pages show."""
        if (key := tuple(chart.rows.items())) not in self._drawn:
            self._drawn[key] = Markup(self.parts.chart(chart))
        return self._drawn[key]

    def edge_range(self, rulebook: Rulebook) -> EdgeRange:
        return self._remembered(edge_range, rulebook)

    def side_bets(self, rulebook: Rulebook) -> tuple[PricedSideBet, ...]:
        return self._remembered(side_bets, rulebook) if rulebook.priced else ()

    def progress(self, step: str) -> Callable[[int, int], None]:
        """Announce a long step. Call what is returned with (done, total) as it goes."""
        self._progress(step, 0, 1)
        return partial(self._progress, step)

    def own_progress(self, step: str) -> Callable[[int, int], None]:
        """The same for a step that each language has."""
        return self.progress(f"{step} ({self._own.name})")

    def render(self, template: str, /, **context: Any) -> Markup:
        try:
            return Markup(self._templates.get_template(template).render(context))
        except TemplateError as error:
            raise PagadorError(f"Cannot render {template}: {error}") from error

    def _remembered(self, function: Callable[[Rulebook], _Result], rulebook: Rulebook) -> _Result:
        """Every page asks for these, and the store is on disk."""
        key = function, rulebook.id, rulebook.priced, rulebook.rules
        if key not in self._results:
            self._results[key] = self.stored(function, rulebook)
        return cast(_Result, self._results[key])

    def _plural(self, forms: Mapping[str, str], count: int, /, **values: object) -> Markup:
        wording = self.formats.plural_form(forms, count)
        return fill(wording, count=self.formats.number(count), **values)

    @pass_context
    def _money(self, context: Context, amount: Number, digits: int = 2) -> str:
        """In the currency of the page's rulebook."""
        page = context.get("page")
        return self.formats_for(page and page.subject).money(amount, digits)
