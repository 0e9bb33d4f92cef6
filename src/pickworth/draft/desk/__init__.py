"""The trade desk: a verdict on any trade, and the search for packages."""
