import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

AXE = Path(__file__).resolve().parents[2] / ".venv/node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="session")
def need():
    """Skip where a program is missing, but fail in CI."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is missing")
        return found

    return check


@pytest.fixture(scope="module")
def browser(need):
    chromium = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def serious_findings(need):
    """What axe-core finds serious or critical on a page, in the light theme or the dark."""
    need(AXE.is_file(), "axe-core")

    def check(page):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        found = []
        for theme, only in (("light", "{}"), ("dark", "{runOnly: ['color-contrast']}")):
            page.emulate_media(color_scheme=theme)
            faults = page.evaluate(f"axe.run({only}).then((result) => result.violations)")
            found += [
                (theme, fault["id"], fault["nodes"][0]["html"][:200])
                for fault in faults
                if fault["impact"] in ("serious", "critical")
            ]
        return found

    return check


@pytest.fixture(scope="module")
def empty_folder(tmp_path_factory):
    """Work from the packaged fits, whatever the checkout has built."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("empty"))
        yield Path.cwd()


@pytest.fixture(scope="module")
def address(empty_folder):
    line = [sys.executable, "-m", "pickworth", "serve", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
