"""The public data: one catalogue, and one way to get each file."""

from pickworth.core.sources.catalogue import Source, is_recorded, sha256, source
from pickworth.core.sources.download import RAW, cached, fetch

__all__ = ["RAW", "Source", "cached", "fetch", "is_recorded", "sha256", "source"]
