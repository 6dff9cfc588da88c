import click

from zotopics.cli.output import json_option, print_json, say, tell
from zotopics.home import Home


@click.command("open")
@click.argument("page", default="")
@click.option("--link", "only_link", is_flag=True, help="Print the link and open no browser.")
@json_option
def command(page: str, only_link: bool, as_json: bool) -> None:
    """Show the pages in a browser, starting the daemon if need be.

    PAGE is one of the tabs, such as topics, review, runs or status.
    """
    import webbrowser

    from zotopics.cli.launch import start_daemon
    from zotopics.cli.remote import request

    url = request(start_daemon(Home.default()), "POST", "/link", {"page": page.lower()})["url"]
    if as_json:
        print_json({"url": url})
    elif only_link or not webbrowser.open(url):
        tell("Open this link in a browser on this computer. It works once, within a minute.")
        say(url)
    else:
        tell("Opened in your browser. zotopics goes on watching your library until `zotopics serve --stop`.")
