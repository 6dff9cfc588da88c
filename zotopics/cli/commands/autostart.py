import click

from zotopics.cli.output import json_option, print_json, say
from zotopics.home import Home


@click.command("autostart")
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False), required=False)
@json_option
def command(state: str | None, as_json: bool) -> None:
    """Start the daemon whenever you log in. The Zotero add-on needs none of this."""
    from zotopics.cli.autostart import autostart_for

    autostart = autostart_for(Home.default())
    if state == "on":
        autostart.turn_on()
    elif state == "off":
        autostart.turn_off()
    if as_json:
        print_json({"autostart": autostart.is_on()})
    elif autostart.is_on():
        say("zotopics starts when you log in. `zotopics open` starts it now.")
    else:
        say("zotopics does not start when you log in.")
