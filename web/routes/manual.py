"""The manual, as pages."""

from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, send_from_directory

from web.network.access import Rank, open_to

DOCS = Path(__file__).parents[2] / "docs"
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>farklecam help</title><link rel="icon" href="/page/icon.svg">
<link rel="stylesheet" href="/page/styles/manual.css"><main class="manual">{}</main></html>"""


def manual_routes() -> Blueprint:
    routes = Blueprint("manual", __name__)

    @routes.get("/help/<name>")
    @open_to(Rank.STRANGER)
    def page(name: str) -> str:
        return _pages().get(name) or abort(404, "The help has no such page.")

    @routes.get("/help/pictures/<name>")
    @open_to(Rank.STRANGER)
    def picture(name: str) -> Response:
        return send_from_directory(DOCS / "pictures", name, mimetype="image/webp")

    return routes


@cache
def _pages() -> dict[str, str]:
    from markdown_it import MarkdownIt  # slow to load, and most evenings need no help
    from mdit_py_plugins.anchors import anchors_plugin

    markdown = MarkdownIt("js-default").use(anchors_plugin, max_level=3)
    texts = {path.name: path.read_text("utf-8") for path in DOCS.glob("*.md")}
    return {name: PAGE.format(markdown.render(text)) for name, text in texts.items()}
