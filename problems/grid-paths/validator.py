"""Check that the input is one line with n, from 1 to 7."""

import re
import sys

if not re.fullmatch(rb"[1-7]\n", sys.stdin.buffer.read()):
    sys.exit("line 1: the input must be one line with n, from 1 to 7")
