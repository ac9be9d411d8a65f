"""The questions people ask of a rulebook, answered by the exact engine.

Importing any module here loads Numba, so commands import them only when they run.
"""
