"""Reads and writes users' files: text, zips, settings and tests."""
