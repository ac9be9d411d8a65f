"""What a `::: name(arguments)` block can draw. The block's text is its body or its caption."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from pagador.answers.compare import compare
from pagador.referee.hands import Hand
from pagador.referee.table import Step
from pagador.rulebook.model import Rulebook
from pagador.rules.model import REGISTRY, spell_text
from pagador.site.course.compiler import said
from pagador.site.course.drawing import Bar, draw_bars, draw_round, hand_note, hundred_nights
from pagador.site.course.figures import listed_rulebook
from pagador.site.course.renderer import RulebookRenderer
from pagador.site.course.scene import BET, CannotAriseError, Scene, counted
from pagador.site.course.walkthrough import Walkthrough

_ROUNDS = 100  # over which the cost of a rule is told
_RULES = 3  # in one picture
_UNSEEN = 0.00005  # an effect that rounds to 0.00 points


class Directives:
    def __init__(
        self, renderer: RulebookRenderer, body: Markup, labels: Sequence[str] = ()
    ) -> None:
        self._renderer = renderer
        self._labels = labels
        self._site = renderer.site
        self._rulebook = renderer.rulebook
        self._figures = renderer.figures
        self._money = renderer.money
        self._percent = renderer.formats.percent
        self._words = renderer.site.text["course"]["pictures"]
        self._body = body

    def answer(self) -> Markup:
        return self._part("answer")

    def guide(self, who: str) -> Markup:
        return self._part("guide", who=who, guide=self._site.text["course"]["guides"][who])

    def help_lines(self) -> Markup:
        return Markup(self._site.parts.help_lines(self._rulebook, everywhere=True))

    def more(self, title: str) -> Markup:
        """Fine print, folded away."""
        return self._part("more", title=title)

    def walkthrough(self, *hands: str, dealer: str, you: int) -> Markup:
        """A whole round. The labels name the other players."""
        told = Walkthrough(self._renderer, hands, dealer, you, self._labels)
        return self._part("walkthrough", steps=told.steps, seats=told.seats)

    def hands(self, *hands: str) -> Markup:
        """Each hand over its total or, if they are given, its label, which may hold `{total}`."""
        held = [counted(hand, self._rulebook.rules.deck == "standard") for hand in hands]
        labelled = zip(held, self._labels or map(self._count, held), strict=True)
        notes = [(hand, label.format(total=hand.total)) for hand, label in labelled]
        return self._figure(self._part("hands", hands=notes))

    def scene(self, **script: str) -> Markup:
        """The table when the script runs out, or nothing where the rules never get there."""
        try:
            round_ = Scene(**script).play(self._rulebook)
        except CannotAriseError:
            return Markup()
        return self._figure(draw_round(self._site, round_, totals=round_.due.step is Step.OVER))

    def comparison(
        self, rulebooks: list[str], lines: list[str], least_decks: Sequence[str] = ()
    ) -> Markup:
        """In a few words a cell. The rulebooks in `least_decks` state only a minimum of decks."""
        compared = [listed_rulebook(self._site, name) for name in rulebooks]
        words = self._site.text["course"]["comparison"]

        def cell(rulebook: Rulebook, line: str) -> str | None:
            if rulebook.basis(line).assumed:
                return None
            value = getattr(rulebook.rules, line)
            if line == "decks" and rulebook.id in least_decks:
                return str(words["least_decks"].format(count=value))
            brief = words["lines"][line].get(spell_text(value))
            return str(brief or self._site.labels.value(line, value))

        rows = {line: [cell(rulebook, line) for rulebook in compared] for line in lines}
        return self._figure(self._part("comparison", rulebooks=compared, rows=rows))

    def standings(self) -> Markup:
        """Each with an example: its line of the shortest title, which is the plainest."""
        titled = [(self._site.labels.line(name), it) for name, it in self._rulebook.lines.items()]
        lines = {it.standing: title for title, it in sorted(titled, key=lambda it: -len(it[0]))}
        return self._figure(self._part("standings", lines=lines))

    def chart(self) -> Markup:
        """All of it, folded away."""
        chart = self._site.drawn(self._site.chart(self._rulebook))
        title = self._words["whole_chart"]
        return self._site.render("course/more.html", title=title, body=chart + self._body)

    def rows(self, *names: str) -> Markup:
        """A few rows of the chart."""
        chart = self._site.chart(self._rulebook)
        some = replace(chart, rows={name: chart.rows[name] for name in names})
        return self._figure(self._site.drawn(some))

    def bars(self, *shares: float, decimals: int = 2, costs: bool = True) -> Markup:
        labelled = zip(self._labels, shares, strict=True)
        bars = [Bar(label, self._percent(it, decimals), it) for label, it in labelled]
        return self._bars(bars, costs)

    def edges(self) -> Markup:
        def bar(rulebook: Rulebook) -> Bar:
            edge = self._site.analysis(rulebook).house_edge
            text = self._percent(edge)
            if rulebook.approximate:
                text = self._words["approximate"].format(figure=text)
            return Bar(rulebook.name, text, edge, chosen=rulebook is self._rulebook)

        compared = self._site.beside(self._rulebook)
        return self._bars([bar(rulebook) for rulebook in compared], costs=True)

    def ranges(self) -> Markup:
        return Markup(self._site.parts.edge_bars(self._site.beside(self._rulebook)))

    def gap(self, other: str) -> Markup:
        """What each rule adds to the cost of a hundred rounds, going from another rulebook."""
        comparison = self._site.stored(compare, listed_rulebook(self._site, other), self._rulebook)

        def bar(label: str, effect: float, *details: str) -> Bar:
            cost = self._money(_ROUNDS * BET * effect, 0, signed=True)
            return Bar(label, cost, effect, details=details)

        changes = sorted(comparison.lines, key=lambda change: -abs(change.effect))
        told = [it for it in changes[:_RULES] if abs(it.effect) >= _UNSEEN]
        bars = [
            bar(self._site.prizes.title(self._rulebook, it.line), it.effect, self._ruling(it.line))
            for it in told
        ]
        if abs(rest := comparison.gap - sum(it.effect for it in told)) >= _UNSEEN:
            bars.append(bar(self._words["other_rules"], rest))
        return self._bars(bars, costs=True)

    def values(self, cards: str, up: str) -> Markup:
        hand = self._figures.hand(cards, up)
        return self._bars(
            [
                Bar(
                    self._site.labels.play(play),
                    self._money(BET * value, 0, signed=True),
                    value,
                    chosen=play == hand.chart_play,
                )
                for play, value in sorted(hand.values.items(), key=lambda it: -it[1])
            ]
        )

    def open_questions(self) -> Markup:
        """What most needs asking at the table, and what hangs on it in a hundred rounds."""
        questions = self._site.text["course"]["table_questions"]
        doubts = self._figures.range
        swings = {it.line: it.swing for it in doubts.questions}
        swings |= {it.line: it.swing for it in doubts.choices if it.line in questions}
        costliest = sorted(swings.items(), key=lambda it: -it[1])[:_RULES]
        return self._bars(
            [
                Bar(questions[line], self._money(_ROUNDS * BET * swing, 0), swing)
                for line, swing in costliest
                if swing >= _UNSEEN
            ],
            costs=True,
        )

    def nights(self, rounds: int) -> Markup:
        nets = hundred_nights(self._figures.night(rounds))
        return self._figure(self._part("nights", nets=nets, money=self._money))

    def spread(self, *lengths: int) -> Markup:
        def bar(rounds: int) -> Bar:
            night = self._figures.night(rounds)
            low, high = night.percentiles[5], night.percentiles[95]
            return Bar(
                self._words["rounds"].format(rounds=self._site.formats.number(rounds)),
                self._words["between"].format(
                    low=self._money(low), high=self._money(high, signed=True)
                ),
                start=float(low),
                end=float(high),
                dot=float(night.expected_net),
                details=[self._words["ends_ahead"].format(chance=self._percent(night.p_ahead, 0))],
            )

        return self._bars([bar(rounds) for rounds in lengths])

    def doubling(self, *losses: int) -> Markup:
        lost = {n: -BET * (2**n - 1) for n in losses}
        label = self._words["loss"]
        return self._bars([Bar(label.format(n=n), self._money(it), it) for n, it in lost.items()])

    def losses(self, edge: float, *lengths: int) -> Markup:
        """What so many rounds cost on average at this edge, to a tenth of a bet."""
        label, costs = self._words["rounds"], {it: round(it * BET * edge, -2) for it in lengths}
        bars = [
            Bar(label.format(rounds=self._site.formats.number(rounds)), self._money(cost, 0), cost)
            for rounds, cost in costs.items()
        ]
        return self._bars(bars, costs=True)

    def drawings(self, *names: str) -> Markup:
        """From static/course/visit.svg. A label's words before its colon are set in bold."""
        return self._figure(self._part("drawings", drawings=zip(names, self._labels, strict=True)))

    def sign(self, on_screen: bool = False) -> Markup:
        """A table's placard or a site's rules: the labels are its heading and its lines."""
        return self._figure(self._part("sign", lines=self._labels, on_screen=on_screen))

    def _ruling(self, line: str) -> str:
        if line not in REGISTRY:
            return said(line)
        return self._site.labels.value(line, getattr(self._rulebook.rules, line)) + said(line)

    def _count(self, hand: Hand) -> str:
        if len(hand.cards) > 1:
            return hand_note(self._site, hand)
        return str(self._words["ace"] if hand.soft else hand.total)

    def _bars(self, bars: list[Bar], costs: bool = False) -> Markup:
        return draw_bars(self._site, bars, self._body, costs) if bars else Markup()

    def _figure(self, picture: Markup) -> Markup:
        return self._part("figure", picture=picture)

    def _part(self, name: str, /, **context: object) -> Markup:
        return self._site.render(f"course/{name}.html", body=self._body, **context)


# Prose may call these itself. The rest take cards or figures, which no translation may change, so
# they are called from the lesson's shared file.
DIRECTIVES = (
    "answer",
    "guide",
    "help_lines",
    "more",
    "standings",
    "chart",
    "edges",
    "ranges",
    "open_questions",
)
PICTURES = tuple(it for it in vars(Directives) if not it.startswith("_") and it not in DIRECTIVES)
