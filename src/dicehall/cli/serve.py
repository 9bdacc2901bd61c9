"""`dicehall serve`."""

import errno
import logging
import signal
import socket
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dicehall.cli._options import Refusal, Whole, game_options, points_option, warn
from dicehall.cli._output import need_extra
from dicehall.words import harmless

if TYPE_CHECKING:
    from dicehall.check.classroom.desk import Desk

THREADS = 8
CONNECTIONS = 500


@click.command("serve")
@click.option(
    "--port",
    type=Whole(0, 65535),
    default=8021,
    show_default=True,
    metavar="N",
    help="0 takes any free port.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="0.0.0.0 lets others on your network join.",
)
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@click.option(
    "--check",
    "game",
    is_flag=False,
    flag_value="",
    metavar="GAME",
    help="Add a page that checks students' programs, by running them.",
)
@game_options
@points_option
def command(
    port: int, host: str, no_open: bool, game: str | None, **files: Path | None
) -> None:
    """Play both games, and explore their odds, in a browser.

    \b
    Examples:
      dicehall serve
      dicehall serve --host 0.0.0.0 --port 8080
      dicehall serve --host 0.0.0.0 --check easy-win
    """
    need_extra("web", "flask", "waitress", "matplotlib")
    from waitress.server import create_server

    from dicehall.web import check
    from dicehall.web.app import MAX_REQUEST_BYTES, create_app, is_loopback
    from dicehall.web.odds import OddsDesk

    if game is None and any(files.values()):
        raise Refusal("--rules, --model and --points go with --check.")
    desk = None if game is None else _desk(game, is_loopback(host), **files)
    odds = OddsDesk()
    app, path = create_app(host, odds), "/"
    if desk:
        code = check.new_code()
        check.add_check_page(app, desk, code)
        path = f"/check?code={code}"
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    everywhere = host in ("0.0.0.0", "::", "")
    name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}{path}"
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        # Above the application's own limit, whose refusal explains itself.
        max_request_body_size=10 * MAX_REQUEST_BYTES,
    )
    if not is_loopback(host):
        warn(
            "anyone who can reach this machine can now play and ask for odds, over "
            "plain HTTP with no password. "
            + (
                "With the class code, they can run programs in the sandbox."
                if desk
                else "Your files and the checker are not served."
            )
        )
    click.echo(f"dicehall is at {address} (Ctrl-C stops it)")
    if everywhere:
        own = socket.gethostname().partition(".")[0]
        click.echo(
            f"Others use this machine's IP address, or http://{own}.local:{port}{path}"
        )
    if not no_open:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()
    odds.close()
    if desk:
        desk.close()


def _desk(
    game: str,
    is_private: bool,
    rules_file: Path | None,
    model_file: Path | None,
    points_file: Path | None,
) -> "Desk":
    from dicehall.check.classroom.desk import Desk
    from dicehall.check.run import walls
    from dicehall.cli import _assignment

    assignment, _, _ = _assignment.choose(
        (game,) if game else (), rules_file, model_file
    )
    worth = _assignment.load_points(points_file, assignment.game)
    if not (is_private or walls.best().is_sealed):
        raise Refusal(
            "--check would let others run code here, and nothing can seal it off. "
            f"{harmless(walls.best().problem)}\n"
            "Use Linux with bubblewrap or Landlock, or leave out --host. If AppArmor "
            "blocks bubblewrap, docs/safety.md has the remedy."
        )
    # On a private page, whoever sits here checks one program at a time.
    _assignment.require_walls(1, unsealed=False)
    return Desk(assignment, worth)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as problem:
        if getattr(problem, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use. Choose another with --port."
            ) from None
        raise Refusal(
            f"Cannot listen there: {problem}. See --host and --port."
        ) from None
