"""Drivers: scripts that run a Python file of the user's in their own way; see `launch.driven`."""
