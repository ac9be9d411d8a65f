"""The course as a reader of one province meets it, without a browser."""

from markupsafe import Markup

from pagador.site.context import Site
from pagador.site.course.course import Course
from pagador.site.inputs import verify_all


def course_under(site, rulebook):
    """The course of a site to which a rulebook was given, worded for that rulebook alone."""
    rulebooks = {**site.rulebooks, rulebook.id: rulebook}
    course = Course(Site(rulebooks, verify_all(rulebooks, None)))
    course.voices = {rulebook.id: course.voices[rulebook.id]}
    return course


def plain(html):
    return " ".join(Markup(html).striptags().replace("\N{WORD JOINER}", "").split())


def lesson_named(course, slug):
    return next(lesson for lesson in course.lessons if lesson.id == slug)


def prose(course, slug):
    return plain(course.prose(lesson_named(course, slug).prose))


def answer(exercise):
    return plain(exercise.options[exercise.right])
