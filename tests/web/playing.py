import json

from fastapi.testclient import TestClient

from tests.helpers import SCENARIOS
from wartable.exchange.yaml_text import Document


def written(name):
    return Document((SCENARIOS / f"{name}.yaml").read_bytes()).data


class Played:
    """A battle over the API, which remembers the last good reply."""

    def __init__(self, client, scenario="mirror", seed=1):
        self.client = client
        data = written(scenario) if isinstance(scenario, str) else scenario
        reply = client.post(f"/api/battles?seed={seed}", content=json.dumps(data))
        assert reply.status_code == 201, reply.text
        self.now = reply.json()
        self.path = f"/api/battles/{self.now['id']}"
        self.page = f"/battles/{self.now['id']}/"

    def post(self, what, client=None, **body):
        reply = (client or self.client).post(f"{self.path}/{what}", json={"revision": self.now["revision"], **body})
        if reply.status_code == 200:
            self.now = self.client.get(self.path).json() if client else reply.json()
        return reply

    def give(self, order=None, client=None):
        return self.post("orders", client, order=order or self.now["decision"]["orders"][0])

    def switch(self, setting, side=0):
        self.client.post(f"{self.page}settings", data={"setting": setting, "side": side, "on": "true"})
        self.now = self.client.get(self.path).json()

    def seat(self, **wanted):
        return self.client.post(f"{self.path}/seats", json=wanted).json()

    def player(self, app, **wanted):
        """A browser that has opened a new seat's link. `home` is that seat's page."""
        client = TestClient(app, base_url="http://127.0.0.1")
        client.home = client.get(self.seat(**wanted)["url"]).url.path
        return client
