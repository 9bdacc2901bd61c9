"""The pages, the private routes under /_/ that they call, and the guards on both."""

import ipaddress
import mimetypes
import socket
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from dicehall import house_rules, saves, words
from dicehall.web import games
from dicehall.web.odds import MAX_ROLLS, OddsDesk

MAX_REQUEST_BYTES = 2_000_000
PAGES = {
    "/": "home",
    "/easy-win": "easy-win",
    "/pass-or-roll": "pass-or-roll",
    "/odds": "odds",
}
LIMITS = house_rules.NUMBERS | {
    "rolls": (1, MAX_ROLLS),
    "pays": (0, house_rules.MAX_DOLLARS),
    "total": (0, house_rules.MAX_TOTAL),
    "prizes": (1, house_rules.MAX_PRIZES),
    "prize_name": (1, house_rules.MAX_PRIZE_NAME_LENGTH),
    "name": (1, words.MAX_NAME_LENGTH),
    "file": (0, MAX_REQUEST_BYTES),
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; "
        "img-src 'self' data:; connect-src 'self'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(host: str, desk: OddsDesk) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise.
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    standard = {
        game: house_rules.to_table(kind()) for game, kind in house_rules.GAMES.items()
    }

    @app.before_request
    def check_host() -> None:
        if not is_our_name(request.headers.get("Host", ""), host):
            abort(400, "This server does not answer to that name. Use its address.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(HTTPException)
    def refuse(problem: HTTPException) -> tuple[Response | str, int]:
        if problem.code == 404 and not request.path.startswith("/_/"):
            return render_template(
                "home.html", page="home", notice="There is no such page."
            ), 404
        if problem.code == 413:
            limit = f"{(request.max_content_length or 0) // 10**6} MB"
            return jsonify(error=f"That is larger than the limit of {limit}."), 413
        return jsonify(error=problem.description), problem.code or 400

    @app.errorhandler(ValueError)
    def explain(problem: ValueError) -> tuple[Response, int]:
        return jsonify(error=str(problem)), 400

    def page() -> str:
        name = PAGES[request.path]
        return render_template(
            f"{name}.html", page=name, standard=standard, limits=LIMITS
        )

    for path in PAGES:
        app.add_url_rule(path, view_func=page)

    @app.post("/_/new")
    def new() -> dict[str, Any]:
        return games.new(
            _rules(),
            _field("players", list, []),
            _field("computer", bool, False),
            _switches(),
        )

    @app.post("/_/open")
    def open_save() -> dict[str, Any]:
        return games.opened(saves.decoded(request.get_data())[0])

    @app.post("/_/play")
    def play() -> dict[str, Any]:
        record, choice = _field("record", str), _field("choice", str)
        return games.play(record, choice, _field("dice", list, []), _switches())

    @app.post("/_/rules")
    def rule_file() -> dict[str, Any]:
        return {"text": house_rules.to_toml(_rules())}

    @app.post("/_/odds")
    def odds() -> dict[str, Any]:
        return desk.ask(
            _rules(),
            _field("rolls", int, 300),
            _field("narrow", bool, False),
            _field("quick", bool, False),
        )

    return app


def is_our_name(header: str, host: str) -> bool:
    """A stranger's site can point its own name at us, but it cannot use an address."""
    name = urlsplit(f"//{header}").hostname or ""
    if name in ("localhost", host.lower()) or is_loopback(name):
        return True
    if is_loopback(host):
        return False
    own = socket.gethostname().lower()
    return name in (own, f"{own.partition('.')[0]}.local") or _address(name) is not None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _field(key: str, kind: type, default: object = None) -> Any:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    value = body.get(key, default) if isinstance(body, dict) else None
    if type(value) is not kind:
        raise ValueError(f"The request needs '{key}', of the type {kind.__name__}.")
    return value


def _switches() -> games.Switches:
    given = request.get_json()
    return {key: _field(key, bool) for key in ("test", "coach") if key in given}


def _rules() -> house_rules.Rules:
    return house_rules.from_table(_field("rules", dict, {}), _field("game", str))
