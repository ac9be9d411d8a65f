"""Rulebooks: their model, their TOML form and the built-in ones."""
