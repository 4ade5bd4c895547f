"""The least that any judge in Python must do: floor.py FOLDER COMMAND..."""

import os
import sys

folder, *command = sys.argv[1:]
for name in os.listdir(folder):
    if name.endswith(".in"):
        streams = [
            (os.POSIX_SPAWN_OPEN, 0, f"{folder}/{name}", os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        ]
        if os.waitpid(os.posix_spawn(command[0], command, os.environ, file_actions=streams), 0)[1]:
            sys.exit(1)
