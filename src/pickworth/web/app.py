"""The desk as a web page. Its address holds all that was typed, so a link restores the screen."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from urllib.parse import urlencode, urlsplit

from flask import Flask, Response, abort, render_template, request
from jinja2 import ChoiceLoader, PackageLoader
from markupsafe import Markup, escape

from pickworth.core.errors import UserError
from pickworth.core.labels.charts import about_chart, chart_label
from pickworth.core.reporting.frame import LOADER
from pickworth.core.teams import CODES, team_name
from pickworth.draft.desk.assets import next_draft
from pickworth.draft.desk.context import open_context
from pickworth.draft.desk.order import read_draft_order
from pickworth.files import as_text
from pickworth.web.form import Form
from pickworth.web.picture import picture
from pickworth.web.views import VIEWS, view_of
from pickworth.web.views.trade import verdicts_of

MAX_UPLOAD_BYTES = 2_000_000
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
DOWNLOAD_VIEWS = {"verdict": "trade", "packages": "find", "charts": "charts"}


def create_app(host_names: Collection[str] | None = None) -> Flask:
    """The WSGI app. With `host_names`, it answers to those alone."""
    open_context()  # a damaged file should stop the server now, not fail each request
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES
    loader = ChoiceLoader([PackageLoader("pickworth.web"), LOADER])
    app.jinja_options = {"loader": loader, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters["with_code"] = _with_code
    app.jinja_env.globals.update(
        link=_link,
        picture=picture,
        chart_label=chart_label,
        about_chart=about_chart,
        views=VIEWS,
        teams=sorted(((code, team_name(code)) for code in CODES), key=lambda team: team[1]),
    )
    app.add_url_rule("/", view_func=page)
    app.add_url_rule("/site.css", view_func=stylesheet)
    app.add_url_rule("/verdict.svg", view_func=verdict_svg)
    app.add_url_rule("/<name>.csv", view_func=table_csv)
    app.add_url_rule("/order", view_func=order_as_text, methods=["POST"])

    @app.before_request
    def check_host() -> None:
        if host_names and urlsplit(f"//{request.host}").hostname not in host_names:
            abort(400, "This server does not answer to that host name.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(UserError)
    def refuse(error: UserError) -> Response:
        return Response(f"{error}\n", 400, mimetype="text/plain")

    return app


def page() -> str:
    form = Form(request.args)
    view = view_of(form)
    return render_template(
        f"views/{view}.html",
        view=view,
        answer=VIEWS[view].answer(form),
        form=form,
        context=open_context(),
        next_draft=next_draft(),
    )


def stylesheet() -> Response:
    return Response(render_template("site.css"), mimetype="text/css")


def verdict_svg() -> Response:
    form = Form(request.args)
    if not (verdicts := verdicts_of(form)):
        raise UserError(_mistakes(form, "There is no verdict to draw."))
    chosen = next((each for each in verdicts if each.team == form["team"]), verdicts[0])
    return Response(picture(chosen, standalone=True), mimetype="image/svg+xml")


def table_csv(name: str) -> Response:
    form = Form(request.args)
    for listing in VIEWS[DOWNLOAD_VIEWS.get(name) or view_of(form)].answer(form).listings:
        if listing.name == name:
            attachment = {"Content-Disposition": "attachment"}
            return Response(_csv(listing.records(form)), mimetype="text/csv", headers=attachment)
    raise UserError(_mistakes(form, "There is no such table."))


def order_as_text() -> Response:
    """An uploaded draft order in any format, as the few lines that an address can hold."""
    form = Form(request.args)
    held = read_draft_order(request.get_data(), form.season).as_dict()["picks"]
    held.sort(key=lambda pick: (pick["season"], pick["round"], pick["number"] or 0))
    rows = [("pick", "team"), *((pick["pick"], pick["team"]) for pick in held)]
    return Response(_csv(rows), mimetype="text/plain")


def _mistakes(form: Form, otherwise: str) -> str:
    return "\n".join(form.errors.values()) or otherwise


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue()


def _link(path: str = "./", **changes: object) -> str:
    """An address on this server that keeps what was typed, and the draft that it was typed for."""
    form = Form(request.args)
    kept = {"view": view_of(form), "season": form.season} | request.args.to_dict()
    return f"{path}?{urlencode({name: text for name, text in (kept | changes).items() if text})}"


def _with_code(text: str) -> Markup:
    return Markup(re.sub(r"`(.+?)`", r"<code>\1</code>", str(escape(text))))
