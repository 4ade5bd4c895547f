"""Grades on several machines, with Dask."""
