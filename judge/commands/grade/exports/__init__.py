"""Reads a class's submissions from a folder or zip, as a course site exports them."""
