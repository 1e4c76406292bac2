from html.parser import HTMLParser

from wartable.core.scenario.paths import parsed, value_at
from wartable.exchange.scenarios import from_bytes


class Page(HTMLParser):
    """What a page of the builder holds: its fields, their options, its buttons, and the text under each id."""

    def __init__(self, reply):
        super().__init__()
        assert reply.status_code == 200, reply.text
        self.fields, self.options, self.buttons, self.links, self._texts, self._open = {}, {}, [], [], {}, []
        self.questions = {}
        self.feed(reply.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name", ""), given.get("value") or ""
        if tag == "select":
            self._select = name
            self.options[name], self.fields[name] = [], ""
        elif tag == "option":
            self.options[self._select] += [value] if value else []
            if "selected" in given:
                self.fields[self._select] = value
        elif tag == "button" and name == "do":
            self.buttons.append(value)
            self.questions[value] = given.get("data-confirm", "")
        elif tag == "a" and "data-pick" in given:
            self.links.append(given["href"])
        elif tag in ("input", "textarea") and (given.get("type") not in ("checkbox", "radio") or "checked" in given):
            self.fields[name] = value
        if tag not in ("input", "meta", "link", "img"):
            self._open.append(self._texts.setdefault(given.get("id"), []))

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, text):
        for words in self._open:
            words += text.split()

    def text(self, element):
        return " ".join(self._texts[element])


class Built:
    """A draft, worked on as its page would."""

    def __init__(self, client, start):
        self.client, self.library = client, client.app.state.site.library
        if isinstance(start, str):
            self.path = client.post("/library", data={"ruleset": start}).url.path
        else:
            self.path = f"/library/{self.library.add(start)}/"
        self.id = self.path.split("/")[2]

    def __getitem__(self, path):
        return value_at(self.library.get(self.id), parsed(path))

    def page(self, at=""):
        return Page(self.client.get(self.path, params={"at": at}))

    def post(self, what, files=None, **form):
        form = {"layout": self.library.read(self.id).layout, "asked": "true", **form}
        return self.client.post(self.path + what, data=form, files=files)

    def type(self, at, **fields):
        """Two underscores in a key stand for a dot."""
        typed = {f"f.{at}.{key}".replace("__", ".").replace("..", "."): text for key, text in fields.items()}
        return Page(self.post("type", at=at, **typed))

    def do(self, edit, **form):
        return Page(self.post("edit", do=edit, **form))

    def refused(self, what, **form):
        """Gives the reason, having seen that nothing changed."""
        before, reply = self[""], self.post(what, **form)
        assert reply.status_code in (409, 422) and self[""] == before
        return reply.text

    def scenario(self):
        return from_bytes(self.client.get(self.path + "scenario.yaml").content)
