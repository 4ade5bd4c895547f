"""Check the input on stdin: exit 0 if it is legal, else say why and exit 3.

Usage: validator.py [--group G]. All groups have the same limits.
"""

import sys

MAX_SIDE = 500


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


def validate(reader: Reader) -> None:
    rows, cols = reader.numbers("`M N`", 2)
    reader.within("M", rows, 1, MAX_SIDE)
    reader.within("N", cols, 1, MAX_SIDE)
    for row in range(1, rows + 1):
        cells = reader.line(f"row {row} of {rows}").split(" ")
        for col, cell in enumerate(cells, 1):
            if cell not in ("0", "1"):
                reason = f"cell {col} is {cell[:10]!a}; cells are 0 or 1, one space apart"
                raise Illegal(reader.number, reason)
        reader.require(len(cells) == cols, f"expected {cols} cells, got {len(cells)}")
        reader.require(row > 1 or cells[0] == "0", "the entrance (1,1) must be free")
        reader.require(row < rows or cells[-1] == "0", f"the exit ({rows},{cols}) must be free")
    reader.end("the last row")


def main() -> int:
    try:
        validate(Reader(sys.stdin.buffer.read()))
    except Illegal as error:
        print(error, file=sys.stderr)
        return 3
    return 0


if __name__ == "__main__":
    sys.exit(main())
