"""Check the input on stdin: exit 0 if it is legal, else say why and exit 3.

Usage: validator.py [--group G]. Only the group `hard` may have a side of 7.
"""

import sys

MAX_SIDE = 6
MAX_SIDE_HARD = 7
MAX_SECONDS = 49


class Illegal(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


class Reader:
    """Hands out the lines of an input and knows which one it is on."""

    def __init__(self, data: bytes) -> None:
        # Latin-1 decodes any bytes; the checks then refuse what isn't ASCII.
        self.lines = data.decode("latin-1").split("\n")
        self.number = 0

    def line(self, wanted: str) -> str:
        self.number += 1
        text = self.lines[self.number - 1]
        if self.number == len(self.lines):
            self.require(text != "", f"expected {wanted}, but the input ends")
            raise Illegal(self.number, "the last line must end with a newline")
        self.require(not text.endswith("\r"), "lines must end with LF, not CR LF")
        self.require(text == text.strip(" \t"), "space at the start or end of the line")
        return text

    def numbers(self, wanted: str, count: int) -> list[int]:
        text = self.line(wanted)
        words = text.split(" ")
        plain = all(word.isascii() and word.isdigit() and len(word) < 10 for word in words)
        if not plain or len(words) != count:
            raise Illegal(self.number, f"expected {wanted}, got {text[:20]!a}")
        self.require(all(word == str(int(word)) for word in words), "a number has a leading zero")
        return [int(word) for word in words]

    def within(self, name: str, value: int, low: int, high: int) -> None:
        self.require(low <= value <= high, f"{name} is {value}, but must be from {low} to {high}")

    def require(self, condition: bool, reason: str) -> None:
        if not condition:
            raise Illegal(self.number, reason)

    def end(self, after: str) -> None:
        if self.lines[self.number :] != [""]:
            raise Illegal(self.number + 1, f"nothing may follow {after}")


def check_grid(reader: Reader, rows: int, cols: int) -> None:
    grid: list[str] = []
    for row in range(1, rows + 1):
        text = reader.line(f"row {row} of {rows}")
        for cell in text:
            if cell not in "SDX.":
                raise Illegal(reader.number, f"{cell!a} is not one of S D X .")
        reader.require(len(text) == cols, f"expected {cols} characters, got {len(text)}")
        grid.append(text)
        for mark in "SD":
            count = "".join(grid).count(mark)
            reader.require(count <= 1, f"the grid has a second {mark}")
            reader.require(count == 1 or row < rows, f"the grid that ends here has no {mark}")


def validate(reader: Reader, max_side: int) -> None:
    while (header := reader.numbers("`N M T` or `0 0 0`", 3)) != [0, 0, 0]:
        rows, cols, seconds = header
        reader.within("N", rows, 2, max_side)
        reader.within("M", cols, 2, max_side)
        reader.within("T", seconds, 1, MAX_SECONDS)
        check_grid(reader, rows, cols)
    reader.require(reader.number > 1, "there must be a case before `0 0 0`")
    reader.end("`0 0 0`")


def main() -> int:
    hard = sys.argv[1:] in (["--group", "hard"], ["--group=hard"])
    try:
        validate(Reader(sys.stdin.buffer.read()), MAX_SIDE_HARD if hard else MAX_SIDE)
    except Illegal as error:
        print(error, file=sys.stderr)
        return 3
    return 0


if __name__ == "__main__":
    sys.exit(main())
