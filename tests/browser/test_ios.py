"""iOS, as its documentation describes it."""

from datetime import datetime

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_what_is_typed_is_saved_when_the_page_is_hidden_with_no_beforeunload(page, table):
    page.clock.install()
    page.goto(f"{table.url}/library")
    page.get_by_role("button", name="Start from nothing").first.click()
    page.wait_for_load_state()
    page.clock.pause_at(datetime(2100, 1, 1))  # a hidden page's timers stop
    page.get_by_label("Name", exact=True).fill("Last Words")
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.evaluate(HIDE)
    assert "Last Words" in table.api.get("/library").text
