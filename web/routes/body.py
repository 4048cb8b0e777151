"""Reads the body of a request, refusing a bad one with the reason, and makes replies."""

import time
from typing import TypeVar

import msgspec
from flask import Response, abort, request
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.errors import Refused
from web.views.uploads import Limit

T = TypeVar("T")

JSON = Limit(20_000, "That is over the limit of 20 kB for one request. Send less text.")


def upload(limit: Limit) -> bytes:
    request.max_content_length = limit.bytes
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        abort(413, limit.refusal)


def body(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(upload(JSON) if request.is_json else b"", type=shape)
    except (ValueError, RecursionError) as error:
        advice = "Send a JSON object, as application/json, with the fields in docs/commands.md."
        raise Refused(f"{error}. {advice}") from None


def reply(view: object) -> Response:
    return Response(msgspec.json.encode(view), mimetype="application/json")


def done() -> Response:
    return reply({})


def download(content: bytes, suffix: str, mimetype: str) -> Response:
    name = f"farklecam-{time.strftime('%Y-%m-%d-%H%M')}.{suffix}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=headers)
