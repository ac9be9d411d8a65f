"""Where the `pagador` program starts."""

import atexit
import gc
import os


def start() -> None:
    # Importing Numba makes many objects that all live to the end. Searching them for cycles, as
    # they are made and again at exit, would take a third of a short command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Pydantic would otherwise search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Our matrices are small. NumPy's threads would only spin, on cores that have other work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from pagador.cli.main import main

    main()


if __name__ == "__main__":
    start()
