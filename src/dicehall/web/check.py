"""The Check page. It exists only if the teacher asks, and needs the class code."""

import re
import secrets
from collections.abc import Sequence
from typing import Any, Protocol

from flask import Flask, Response, abort, render_template, request

from dicehall.words import harmless

MAX_UPLOAD_BYTES = 10_000_000
MAX_FILES = 50
MAX_ANSWER_LENGTH, MAX_FIRST_ANSWERS = 200, 20
_GONE = "That check is no longer here. Check the program again."
_HAND_IN_GONE = (
    "The server no longer has that hand-in. In the tab where you checked your program, "
    'press "Open it to print", and it is made again.'
)
# A docstring's lines end where its author's editor did. Those of a list are meant.
_SOFT_BREAK = re.compile(r"(?<=\S) *\n(?!\s|[-*] |\d+[.)] )")


class Desk(Protocol):
    title: str
    about: str

    @property
    def plan(self) -> Sequence[Sequence[object]]: ...
    def submit(
        self,
        sent: Sequence[tuple[str, bytes]],
        wanted: str,
        hints: dict[str, Any],
        name: str | None,
    ) -> str | None: ...
    def progress(self, ticket: str) -> dict[str, Any] | None: ...
    def hand_in(self, ticket: str) -> str | None: ...


def new_code() -> str:
    """Easy to read from a projector, and one of nearly 10**18."""
    return "-".join(
        "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4))
        for _ in range(3)
    )


def add_check_page(app: Flask, desk: Desk, code: str) -> None:
    app.jinja_env.globals["has_check"] = True

    @app.get("/check")
    def check_page() -> str:
        limits = {"bytes": MAX_UPLOAD_BYTES, "files": MAX_FILES}
        about = _SOFT_BREAK.sub(" ", desk.about).replace("`", "")
        return render_template(
            "check.html", page="check", desk=desk, about=about, limits=limits
        )

    @app.post("/_/check")
    def submit() -> dict[str, Any]:
        given = request.headers.get("X-Class-Code", "").strip().lower()
        if not secrets.compare_digest(given.encode(errors="replace"), code.encode()):
            abort(403, "That is not the class code. Your teacher has it.")
        request.max_content_length = MAX_UPLOAD_BYTES + 100_000
        sent = [
            (file.filename or "", file.read()) for file in request.files.getlist("file")
        ]
        if not 0 < len(sent) <= MAX_FILES:
            raise ValueError(f"Send 1 to {MAX_FILES} files, or one zip.")
        if len({name for name, _ in sent}) < len(sent):
            raise ValueError("Two files have the same name. Send them in a zip.")
        wanted = request.form.get("program", "")
        ticket = desk.submit(sent, wanted, _hints(), request.form.get("hand-in"))
        if ticket is None:
            abort(429, "Too many programs are waiting. Try again in a minute.")
        return {"ticket": ticket}

    @app.post("/_/check/<ticket>")
    def progress(ticket: str) -> dict[str, Any]:
        return desk.progress(ticket) or abort(404, _GONE)

    @app.get("/_/hand-in/<ticket>")
    def hand_in(ticket: str) -> Response:
        if not (page := desk.hand_in(ticket)):
            gone = render_template("base.html", page="home", notice=_HAND_IN_GONE)
            return Response(gone, 404)
        policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
        headers = {"Content-Security-Policy": policy, "Cache-Control": "no-store"}
        return Response(page, 200, headers)


def _hints() -> dict[str, Any]:
    yes, no = (request.form.get(key, "").strip() for key in ("yes", "no"))
    first = request.form.get("first", "").strip().splitlines()
    if (
        len(first) > MAX_FIRST_ANSWERS
        or max(map(len, [yes, no, *first])) > MAX_ANSWER_LENGTH
    ):
        raise ValueError(
            f"Give up to {MAX_FIRST_ANSWERS} answers, "
            f"of up to {MAX_ANSWER_LENGTH} letters."
        )
    return {
        "yes": harmless(yes) or None,
        "no": harmless(no) or None,
        "first": tuple(map(harmless, first)),
        "test_mode": "test-mode" in request.form,
    }
