"""Listen for the page's requests."""

import socket
from ipaddress import ip_address
from typing import Any

from waitress.server import create_server

from pickworth.core.errors import UserError
from pickworth.web.app import MAX_UPLOAD_BYTES, create_app


def open_server(host: str, port: int) -> tuple[Any, str]:
    """A server that is ready to `run`, and its address."""
    six = ":" in host
    try:
        family = socket.AF_INET6 if six else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise UserError(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
        ) from error
    bound, port = listener.getsockname()[:2]
    name = f"[{bound}]" if six else bound
    # On loopback, refuse other host names: another site could point its own at this machine.
    app = create_app({"localhost", bound} if ip_address(bound).is_loopback else None)
    app.test_client().get("/?give=5&get=12")  # so that the first visitor does not wait
    server = create_server(app, sockets=[listener], max_request_body_size=MAX_UPLOAD_BYTES)
    return server, f"http://{name}:{port}/"
