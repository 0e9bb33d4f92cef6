"""Stop an install at once where a dependency has no wheel. Both make and the build run this."""

import platform
import sys


def refusal(version, system, machine):
    if not (3, 11) <= tuple(version[:2]) <= (3, 13):
        cause = f"this is Python {version[0]}.{version[1]}. Try: make PYTHON=python3.13"
    elif (system, machine) == ("darwin", "x86_64"):
        cause = "this Python is built for Intel Macs, for which Numba has no wheel."
    else:
        return None
    return f"pickworth needs Python 3.11 to 3.13, on Linux or an Apple-silicon Mac, but {cause}"


def check():
    if message := refusal(sys.version_info, sys.platform, platform.machine()):
        sys.exit(message)


def get_metadata_hook():
    from hatchling.metadata.plugin.interface import MetadataHookInterface

    class Supported(MetadataHookInterface):
        def update(self, metadata):
            check()

    return Supported


if __name__ == "__main__":
    check()
