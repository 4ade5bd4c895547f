"""A local online judge."""

__version__ = "0.1.0"
