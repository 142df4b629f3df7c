"""Forerun's HTTP API, with nothing but the standard library."""

import json
import urllib.error
import urllib.request


class ForerunError(Exception):
    """A refused request, or a tool call that failed. Show its message to the model."""


class Session:
    """One conversation. Use it in a `with` block, so that it ends and is learned from."""

    def __init__(self, url, key, user=None):
        self._url = url.rstrip("/")
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        if user is not None:
            self._headers["X-Forerun-User"] = user
        self._path = "/v1/sessions/" + self._send("POST", "/v1/sessions", {})["id"]

    def tools(self):
        return self._send("GET", "/v1/tools")["tools"]

    def observe(self, role, content):
        self._send("POST", self._path + "/observe", {"role": role, "content": content})

    def call(self, tool, arguments):
        return self._send("POST", self._path + "/call", {"tool": tool, "arguments": arguments})["result"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._send("DELETE", self._path)

    def _send(self, method, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._url + path, data, self._headers, method=method)
        try:
            with urllib.request.urlopen(request) as response:
                return json.loads(response.read() or "null")
        except urllib.error.HTTPError as error:
            if error.headers.get_content_type() != "application/json":
                raise
            raise ForerunError(json.load(error)["error"]["message"]) from None
