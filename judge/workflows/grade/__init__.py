"""Judges a whole class, on this machine's cores or on a Dask cluster."""
