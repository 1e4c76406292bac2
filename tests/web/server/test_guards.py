import re

import pytest
from fastapi.testclient import TestClient

from tests.web.playing import Played, written
from wartable.web.app import ROUTERS

OPEN_TO_SEATS = ("/api/battles/{battle}", "/api/battles/{battle}/log", "/api/battles/{battle}/orders")


def test_every_route_needs_a_key_and_most_the_gms(app, gm):
    battle = Played(gm)
    stranger, player = TestClient(app, base_url="http://127.0.0.1"), battle.player(app, side="East")
    routes = [(method, route.path) for router in ROUTERS for route in router.routes for method in route.methods]
    routes.remove(("GET", "/schema/{name}.json"))  # for editors, and the same at every table
    assert len(routes) > 20
    for method, template in routes:
        path = re.sub(r"{.*?}", "x", template.replace("{battle}", battle.now["id"]))
        assert stranger.request(method, path).status_code == 401, template
        if template.startswith("/join/"):
            assert player.request(method, path).status_code == 401, template
        elif template not in OPEN_TO_SEATS and not template.startswith(("/pictures/", "/manual/")):
            assert player.request(method, path).status_code == 403, template
    for path in ("", "log", "next"):
        assert stranger.get(battle.page + path).status_code == stranger.get(player.home + path).status_code == 401
    assert stranger.get("/?key=wrong", headers={"Authorization": "Bearer wrong"}).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example", "Origin": "http://other.example"},
    ],
)
def test_another_sites_page_cannot_act(gm, headers):
    battle = Played(gm)
    assert gm.post(f"{battle.page}delete", headers=headers).status_code == 403
    assert gm.get(battle.path).status_code == 200


def test_another_name_cannot_read(gm):
    assert gm.get("/", headers={"Host": "other.example"}).status_code == 403


def test_the_content_policy_allows_nothing_inline_or_foreign(gm):
    policy = gm.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)


def test_an_oversized_body_is_refused_with_or_without_its_length(gm):
    for content in (b"#" * (6 * 2**20), iter([b"#" * 2**20] * 6)):
        reply = gm.post("/api/battles", content=content)
        assert (reply.status_code, "5 MB" in reply.json()["error"]) == (422, True)


def test_names_stay_text(gm):
    data, name = written("mirror"), '<script>"{0}" {{7*7}}</script>'
    data["name"], data["sides"][0]["name"], data["sides"][0]["units"][0]["name"] = name, f"{name}1", f"{name}2"
    battle = Played(gm, data)
    battle.give({"do": "hand over", "span": "round"})
    assert any(f"{name}2" in entry["text"] for entry in battle.now["log"])
    for path in ("/", battle.page, *(battle.page + more for more in ("log", "seating", "delete", f"?edit={name}2"))):
        page = gm.get(path).text
        assert "&lt;script&gt;" in page
        assert '<script>"' not in page


def test_deleting_asks_first(gm):
    battle = Played(gm)
    assert "Delete Mirror?" in gm.get(f"{battle.page}delete").text
    assert gm.get(battle.path).status_code == 200
    gm.post(f"{battle.page}delete")
    assert gm.get(battle.path).status_code == 404


def test_a_pages_styles_and_scripts_are_served_and_nothing_else_of_its_folder(gm):
    for served in ("table.js", "builder/builder.css", "stage/stage.js"):
        assert gm.get(f"/static/{served}").status_code == 200
    for kept in ("rendering.py", "base.html", "builder/board.py", "builder/board.html", "%2e%2e/app.py", "builder"):
        assert gm.get(f"/static/{kept}").status_code == 404
