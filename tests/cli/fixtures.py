import json

import pytest
from click.testing import CliRunner

from zotopics.cli.main import cli


@pytest.fixture
def zotopics():
    """Runs a command line in this process, with no terminal. With --json it returns what was printed."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments else result

    return run
