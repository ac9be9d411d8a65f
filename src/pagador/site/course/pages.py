"""The course's pages: the lessons, the review, the glossary and two articles."""

from collections.abc import Iterator, Sequence

from pagador.site.context import Site
from pagador.site.course.course import Course, RulebookCourse
from pagador.site.course.lesson import Lesson
from pagador.site.page import Entry, Page
from pagador.site.source import Snippet

_STYLES = ("course/course.css", "course/pictures.css", "course/practice.css")
_ARTICLES = ("responsible", "method")


def lessons(course: Course) -> list[Entry]:
    return [Entry(it.id, it.address, it.words.title, it.words.summary) for it in course.lessons]


def pages(course: Course, tools: Sequence[Entry]) -> Iterator[Page]:
    site = course.site
    words, folder = site.text["course"], site.content / "course"
    method = Snippet.read(folder / "lesson-method.md")
    notice = Snippet.read(folder / "notice.md")
    articles = {name: Snippet.read(folder / "pages" / f"{name}.md") for name in _ARTICLES}
    drill = next(tool.address for tool in tools if tool.id == "drill")
    for lesson in course.lessons:
        _check_reading(site, lesson)

    report = site.own_progress("Writing the course")
    for done, rulebook in enumerate(site.taught.values(), 1):
        worked = course.under(rulebook)
        script_text = {"course": words["script"], "moments": worked.index}
        context = {"lessons": course.lessons, "course": worked}
        context |= {"method": worked.prose(method), "notice": worked.prose(notice)}
        for lesson in course.lessons:
            yield Page(
                lesson.address,
                "course/lesson.html",
                lesson.words.title,
                lesson.words.summary,
                context | {"lesson": lesson, "sections": worked.sections(lesson)},
                _STYLES,
                ("course/lesson.js",),
                script_text,
                rulebook=rulebook,
            )
        yield Page(
            site.address("review"),
            "course/review.html",
            words["review"]["title"],
            words["review"]["lead"],
            styles=_STYLES,
            scripts=("course/review.js",),
            script_text=script_text | {"review": words["review"], "drill": drill},
            searchable=False,
            rulebook=rulebook,
        )
        yield from (_article(site, worked, name, source) for name, source in articles.items())
        report(done, len(site.taught))

    title, lead = words["glossary"]["title"], words["glossary"]["lead"]
    terms = {"terms": course.glossary}
    yield Page(site.address("glossary"), "course/glossary.html", title, lead, terms, _STYLES)


def _article(site: Site, course: RulebookCourse, name: str, source: Snippet) -> Page:
    words = site.text["course"]["articles"][name]
    return Page(
        site.address(name),
        "course/article.html",
        words["title"],
        words["lead"],
        {"prose": course.prose(source)},
        _STYLES,
        rulebook=course.rulebook,
    )


def _check_reading(site: Site, lesson: Lesson) -> None:
    for name in lesson.outline.reading:
        if name not in site.text["course"]["reading"]:
            message = f"{name} is not under [reading] in {site.language}/course.toml"
            raise lesson.source.fault(message, lesson.source.line_of(name))
