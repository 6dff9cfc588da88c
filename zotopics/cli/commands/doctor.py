import click

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say
from zotopics.service.doctor import doctor


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Check the settings, the model, Zotero and the files, and say how to mend what is wrong."""
    diagnosis = call(doctor)
    if as_json:
        print_json(diagnosis)
    else:
        for check in diagnosis.checks:
            say(f"{'ok' if check.ok else 'FAIL' if check.essential else 'note':5} {check.name}: {check.detail}")
            if check.remedy:
                say(f"      {check.remedy}")
    raise SystemExit(0 if diagnosis.ok else 1)
