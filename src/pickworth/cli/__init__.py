"""The `pickworth` command. Each module of `commands` is one subcommand."""

import io
import sys
from importlib import import_module
from pathlib import Path

import typer

from pickworth.core.errors import UserError, describe_os_error
from pickworth.core.process import tune_process

ABOUT = "What NFL draft picks are worth: fit the market, price trades, reproduce the studies."


def build_app(arguments: list[str]) -> typer.Typer:
    # Plain help: loading Rich to format it would double the start-up time.
    app = typer.Typer(
        help=ABOUT,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    names = sorted(file.stem for file in Path(__file__).with_name("commands").glob("[a-z]*.py"))
    for name in [name for name in arguments[:1] if name in names] or names:
        module = import_module(f"pickworth.cli.commands.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name, **getattr(module, "OPTIONS", {}))(module.command)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for a terminal that lacks a name's letters
    try:
        build_app(arguments)(arguments, prog_name="pickworth")
    except (UserError, OSError) as error:
        print(describe_os_error(error) if isinstance(error, OSError) else error, file=sys.stderr)
        sys.exit(2)
