import pytest

from pagador.site.course.course import Course


@pytest.fixture(scope="session")
def course(site):
    return Course(site)
