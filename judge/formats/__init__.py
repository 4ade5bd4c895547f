"""Turns files, as people and other tools save them, into problems and tests."""
