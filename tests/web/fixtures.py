"""The pages in a real browser."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

WEB = Path(__file__).parents[2] / "zotopics" / "web"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
HTML = """<img src=x onerror="document.title='ran'"><b>bold</b>"""
"""For titles and names. `visit` fails a test in which this becomes an element."""


def build_pages():
    """Only if a source is newer, since another test process may be serving them."""
    (WEB / "build").mkdir(exist_ok=True)
    with FileLock(WEB / "build" / "pages.lock"):
        npm = shutil.which("npm")
        if _older(WEB / "node_modules" / ".package-lock.json", [WEB / "package-lock.json"]):
            subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=WEB, check=True)
        if _older(WEB / "dist" / "main.js", [WEB / "package-lock.json", *(WEB / "src").rglob("*")]):
            subprocess.run([npm, "run", "--silent", "build"], cwd=WEB, check=True)


def _older(product, sources):
    return not product.exists() or any(source.stat().st_mtime > product.stat().st_mtime for source in sources)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), playwright.chromium.executable_path)
        if not Path(program).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium or Chrome on PATH")
        build_pages()
        running = playwright.chromium.launch(executable_path=program)
        yield running
        running.close()


@pytest.fixture
def visit(browser, daemon):
    """`visit("runs")` gives a Playwright page. Script errors, blocked content and outside requests fail the test."""
    contexts, faults = [], []

    def visit(name="", *, dark=False, width=1200, height=800):
        scheme = "dark" if dark else "light"
        contexts.append(browser.new_context(color_scheme=scheme, viewport={"width": width, "height": height}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: _is_fault(said) and faults.append(said.text))
        page.on("request", lambda sent: _is_stray(sent.url, daemon.address) and faults.append(sent.url))
        page.goto(daemon.link(name))
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def _is_fault(message):
    return message.type == "error" and not message.text.startswith(("Failed to load resource", "Failed to launch"))


def _is_stray(url, address):
    return url.endswith("/x") or not url.startswith((address, "data:", "blob:", "zotero:"))
