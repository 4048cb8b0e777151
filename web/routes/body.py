"""Reads what a request holds, and refuses anything else with the reason."""

from typing import TypeVar

import msgspec
from flask import Response, request

from scorekeeper.errors import Refused

T = TypeVar("T")

MOST_JSON = 20_000  # bytes


def upload(most: int) -> bytes:
    request.max_content_length = most
    return request.get_data(cache=False)


def body(shape: type[T]) -> T:
    request.max_content_length = MOST_JSON
    try:
        return msgspec.json.decode(request.get_data() if request.is_json else b"", type=shape)
    except (ValueError, RecursionError) as error:
        advice = "Send a JSON object, as application/json, with the fields in docs/commands.md."
        raise Refused(f"{error}. {advice}") from None


def reply(view: object) -> Response:
    return Response(msgspec.json.encode(view), mimetype="application/json")


def done() -> Response:
    return reply({})
