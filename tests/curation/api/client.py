from django.test import Client


class Api:
    """Each call checks the status, and returns the JSON."""

    def __init__(self, secret):
        self.secret = secret
        self.raw = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})

    def get(self, path, status=200, **query):
        return _json(self.raw.get(_url(path), query or None), status)

    def send(self, method, path, status, /, **body):
        return _json(getattr(self.raw, method)(_url(path), body, "application/json"), status)

    def post(self, path, status=201, /, **body):
        return self.send("post", path, status, **body)

    def all(self, path, **query):
        page = self.get(path, **query)
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"])
            rows += page["results"]
        return rows

    def one(self, path, **query):
        [row] = self.all(path, **query)
        return row

    def decide(self, conflict, status=201, **answer):
        path = f"conflicts/{conflict['id']}/"
        return self.post(f"{path}decide/", status, version=self.get(path)["version"], **answer)


def _url(path):
    return path if path.startswith("http") else f"/api/{path}"


def _json(response, status):
    assert response.status_code == status, response.content
    return response.json() if response.content else None
