"""Reads what a request holds, and refuses anything else in plain words."""

from typing import Any, TypeVar

from flask import request

from scorekeeper.errors import Refused

T = TypeVar("T")

MOST_JSON = 20_000  # bytes
KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def upload(most: int) -> bytes:
    request.max_content_length = most
    return request.get_data(cache=False)


class Body:
    def __init__(self) -> None:
        request.max_content_length = MOST_JSON
        try:
            fields = request.get_json(silent=True)
        except RecursionError:
            fields = None
        if not isinstance(fields, dict):
            raise Refused("Send a JSON object, as application/json.")
        self._fields: dict[str, Any] = fields

    def need(self, name: str, kind: type[T]) -> T:
        value = self.get(name, kind)
        if value is None:
            raise Refused(f"'{name}' is missing. It is {KINDS[kind]}.")
        return value

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self._fields.get(name)
        if value is None or type(value) is kind:
            return value
        raise Refused(f"'{name}' must be {KINDS[kind]}.")

    def each(self, name: str, kind: type[T]) -> list[T] | None:
        values = self.get(name, list)
        if values and any(type(value) is not kind for value in values):
            raise Refused(f"Everything in '{name}' must be {KINDS[kind]}.")
        return values
