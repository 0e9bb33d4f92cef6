"""Settings for error discovery."""

from pydantic import Field

from pickworth.core.config.base import Settings


class SearchSettings(Settings):
    min_size: int = Field(300, ge=2, description="The fewest rows in a slice, leaf or cluster")
    alpha: float = Field(
        0.95, gt=0, le=1, description="SliceLine's weight on a slice's error, against its size"
    )
    top: int = Field(10, ge=1, le=100, description="Slices that each search carries forward")
    min_effect: float = Field(0.2, ge=0, description="SliceFinder's floor on Cohen's d")
    tree_depth: int = Field(3, ge=1, le=6, description="Levels of the tree")
    error_share: float = Field(
        0.15, gt=0, lt=1, description="The worst share of rows, which k-means clusters"
    )
    level: float = Field(0.05, gt=0, lt=0.5, description="The rate of false discoveries allowed")
