"""The pipeline's settings: one module a section, put together in `load`."""
