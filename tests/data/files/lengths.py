"""Print the length in bytes of each input line.

A stray CR, BOM or missing final newline changes the answer.
"""

import sys

for line in sys.stdin.buffer.read().split(b"\n")[:-1]:
    print(len(line))
