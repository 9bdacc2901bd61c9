"""`dicehall serve`."""

import errno
import logging
import socket
import threading
import webbrowser

import click

from dicehall.cli._options import Refusal, Whole, warn
from dicehall.cli._output import need_extra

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
def command(port: int, host: str, no_open: bool) -> None:
    """Play both games, and explore their odds, in a browser.

    \b
    Examples:
      dicehall serve
      dicehall serve --host 0.0.0.0 --port 8080
    """
    need_extra("web", "flask", "waitress", "matplotlib")
    from waitress.server import create_server

    from dicehall.web.app import MAX_REQUEST_BYTES, create_app, is_loopback
    from dicehall.web.odds import OddsDesk

    listener = _listen(host, port)
    port = listener.getsockname()[1]
    everywhere = host in ("0.0.0.0", "::", "")
    name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}/"
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(host, OddsDesk()),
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
            "plain HTTP with no password. Your files and the checker are not served."
        )
    click.echo(f"dicehall is at {address} (Ctrl-C stops it)")
    if everywhere:
        own = socket.gethostname().partition(".")[0]
        click.echo(
            f"Others use this machine's IP address, or http://{own}.local:{port}/"
        )
    if not no_open:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()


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
