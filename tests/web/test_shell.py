from playwright.sync_api import expect


def test_an_unknown_page_and_a_stopped_daemon_say_what_to_do(visit, daemon):
    page = visit("constructor")
    expect(page.get_by_text("Choose one of the tabs above.")).to_be_visible()
    daemon.stop()
    expect(page.get_by_role("region", name="zotopics has stopped.")).to_contain_text("zotopics open")
