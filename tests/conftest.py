import json
from dataclasses import dataclass

import pytest

from pagador.cli.main import main


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run the program in this process: cli("edge", "cordoba")."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run
