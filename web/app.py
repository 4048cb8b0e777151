"""The Flask application."""

import mimetypes
from typing import Protocol

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from scorekeeper.errors import Refused, Stale, Unknown
from scorekeeper.storage.soundness import TooNew
from scorekeeper.storage.store import StoreError
from web.background_solver import BackgroundSolver
from web.network import access
from web.network.lan import Lan
from web.records.reviews import Reviews
from web.routes.backup import backup_routes
from web.routes.body import done, reply
from web.routes.camera import camera_routes
from web.routes.doctor import doctor_routes
from web.routes.history import history_routes
from web.routes.icon import icon_routes
from web.routes.manual import manual_routes
from web.routes.new_games import new_game_routes
from web.routes.nights import night_routes
from web.routes.notes import note_routes
from web.routes.phones import phone_routes
from web.routes.pictures import picture_routes
from web.routes.play import play_routes
from web.routes.profiles import profile_routes
from web.routes.rule_sets import rule_set_routes
from web.table.table import Table
from web.views.screen import Screens
from web.views.uploads import LIMITS
from web.watching.cameras import Lapsed
from web.watching.watcher import Watcher

STATUS: dict[type[Refused], int] = {Stale: 409, Unknown: 404, Lapsed: 410, StoreError: 507}
DISK_TROUBLE = "The computer cannot read or save that just now. Its own page says why."

# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


class Demo(Protocol):
    def show_demo(self) -> None: ...

    def leave_demo(self) -> None: ...


def create_app(
    table: Table, watcher: Watcher, lan: Lan, solver: BackgroundSolver, demo: Demo
) -> Flask:
    app = Flask(__name__, static_folder="page", static_url_path="/page")
    app.before_request(lambda: access.check(table))
    app.after_request(access.add_headers)
    screens, reviews = Screens(solver, table.refresh), Reviews(table, solver)
    app.register_blueprint(play_routes(table, watcher, screens, solver))
    app.register_blueprint(new_game_routes(table, screens))
    app.register_blueprint(rule_set_routes(table))
    app.register_blueprint(history_routes(table, reviews))
    app.register_blueprint(night_routes(table, reviews))
    app.register_blueprint(profile_routes(table))
    app.register_blueprint(note_routes(table))
    app.register_blueprint(backup_routes(table))
    app.register_blueprint(camera_routes(table, watcher))
    app.register_blueprint(picture_routes(table, watcher.snapshots))
    app.register_blueprint(phone_routes(table, lan))
    app.register_blueprint(doctor_routes(table, watcher, lan))
    app.register_blueprint(icon_routes(table))
    app.register_blueprint(manual_routes())

    @app.get("/")
    @app.get("/tv")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/limits")
    @access.open_to(access.Rank.GUEST)
    def limits() -> Response:
        return reply(LIMITS)

    @app.post("/api/host/leave-demo")
    def leave() -> Response:
        demo.leave_demo()
        return done()

    @app.post("/api/host/replay-demo")
    def replay() -> Response:
        demo.show_demo()
        return done()

    @app.errorhandler(Refused)
    def refused(refusal: Refused) -> tuple[dict[str, object], int]:
        names_the_folder = isinstance(refusal, StoreError | TooNew)
        why = DISK_TROUBLE if names_the_folder and not access.is_host() else str(refusal)
        return {"error": why}, STATUS.get(type(refusal), 400)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[dict[str, object], int]:
        return {"error": error.description}, error.code or 500

    return app
