"""The failures we expect. The command line prints their message and no traceback."""


class PagadorError(Exception):
    """A check or a build failed. Exit status 1."""


class InputError(PagadorError, ValueError):
    """What the user gave cannot be used; the message names the cause. Exit status 2."""
