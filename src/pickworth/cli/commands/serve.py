from typing import Annotated

import typer


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. The page has no password.")
    ] = "127.0.0.1",
) -> None:
    """Serve the trade desk as a web page, until Ctrl-C."""
    from pickworth.core.errors import require

    require("flask", "web")
    require("waitress", "web")
    from pickworth.web.server import open_server

    server, address = open_server(host, port)
    print(f"The trade desk is at {address} (Ctrl-C stops it)", flush=True)
    server.run()
