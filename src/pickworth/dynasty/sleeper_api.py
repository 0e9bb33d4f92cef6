"""Sleeper's answers: from its API, or saved in a folder as JSON files."""

import json
import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter, ValidationError

from pickworth.core.errors import UserError
from pickworth.dynasty.recent import RECENT, is_fresh
from pickworth.files import atomic

if TYPE_CHECKING:
    import requests

API = "https://api.sleeper.app/v1"
MAX_MEGABYTES = 50  # The list of players is the largest answer.
PLAYERS_CACHE = RECENT / "sleeper/players.json"
_TIMEOUT = (5, 20)
_ID = re.compile(
    r"(?:(?:https?://)?(?:www\.)?sleeper\.(?:com|app)/leagues/)?([0-9]{1,25})(?:/\w*)?"
)
_PATHS = {
    "league": "league/{}",
    "rosters": "league/{}/rosters",
    "traded_picks": "league/{}/traded_picks",
    "users": "league/{}/users",
    "draft": "draft/{}",
    "previous_rosters": "league/{}/rosters",
    "players": "players/nfl",
}
_NEEDED = ("league", "rosters", "traded_picks")


def league_id(text: str) -> str | None:
    """The id in `text`, which may be the league's web address."""
    found = _ID.fullmatch(text.strip())
    return found[1] if found else None


class Answers:
    """The answers about one league, whose `source` is its id or a folder."""

    def __init__(self, source: str | Path) -> None:
        self.source = source

    def read(self, part: str, shape: Any, about: str | None = None) -> Any:
        """An answer, checked against `shape`. `about` is the id to ask for, if not the league's."""
        if isinstance(self.source, Path):
            return _parsed(part, shape, *_saved(self.source, part))
        return _parsed(part, shape, *self._download(part, about or self.source))

    def players(self) -> dict[str, dict[str, Any]]:
        """Sleeper's list of all players, which it asks to be fetched once a day at most.

        It is empty if it cannot be had. A mirror means offline work, unless an API is named too.
        """
        shape = dict[str, dict[str, Any]]
        if isinstance(self.source, Path) and (self.source / "players.json").is_file():
            return dict(self.read("players", shape))
        online = isinstance(self.source, str) or "PICKWORTH_SLEEPER_API" in os.environ
        if (online or not os.environ.get("PICKWORTH_MIRROR")) and not is_fresh(PLAYERS_CACHE):
            with suppress(UserError):
                url, content = self._download("players", "")
                players = dict(_parsed("players", shape, url, content))
                with atomic(PLAYERS_CACHE) as scratch:
                    scratch.write_bytes(content)
                return players
        with suppress(UserError):
            return dict(_parsed("players", shape, *_saved(PLAYERS_CACHE.parent, "players")))
        return {}

    @cached_property
    def _session(self) -> "requests.Session":
        import requests

        return requests.Session()

    def _download(self, part: str, about: str) -> tuple[str, bytes]:
        import requests

        api = os.environ.get("PICKWORTH_SLEEPER_API", API).rstrip("/")
        url = f"{api}/{_PATHS[part].format(about)}"
        try:
            answer = self._session.get(url, timeout=_TIMEOUT)
        except requests.RequestException as error:
            causes: dict[type, str] = {
                requests.exceptions.ProxyError: ": the proxy refused (see HTTPS_PROXY)",
                requests.exceptions.SSLError: ": its certificate is not trusted",
            }
            raise UserError(
                f"Cannot reach {url}{causes.get(type(error), '')}. To work offline, save the "
                "league's JSON in a folder: see `pickworth dynasty --help`."
            ) from None
        if part == "league" and (answer.status_code == 404 or answer.content.strip() == b"null"):
            raise UserError(f"Sleeper has no league {about}. The id is in the league's address.")
        if answer.status_code == 404 and part not in _NEEDED:
            return url, b"null"
        if not answer.ok:
            raise UserError(f"Sleeper answered {answer.status_code} for {url}. Try again later.")
        return url, answer.content


def _saved(folder: Path, part: str) -> tuple[str, bytes]:
    path = folder / f"{part}.json"
    if not path.is_file():
        if part not in _NEEDED:
            return str(path), b"null"
        raise UserError(f"{path} is missing. Save {API}/{_PATHS[part].format('ID')} as that file.")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise UserError(f"{path} is larger than the limit of {MAX_MEGABYTES} MB.")
    return str(path), path.read_bytes()


def _parsed(part: str, shape: Any, where: str, content: bytes) -> Any:
    try:
        return TypeAdapter(shape).validate_python(json.loads(content))
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"])) or "the whole"
        raise UserError(
            f"{where} is not Sleeper's {part.replace('_', ' ')}: {field}: {problem['msg']}."
        ) from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{where} is not valid JSON: {error}.") from None
