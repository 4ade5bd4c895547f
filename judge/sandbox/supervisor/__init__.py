"""The small process that starts, watches and cleans up after programs.

It runs without `site` and imports little, as its start-up is part of every command.
"""
