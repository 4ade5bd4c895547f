"""Reads problems, in judge's own format and in those of other judges."""
