from pathlib import Path

FROZEN = Path(__file__).with_name("frozen") / "rulebook-1.toml"
CLEAN = FROZEN.read_text(encoding="utf-8")


def edited(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new, 1)
