"""The board that `judge trace` shows."""


def board(text: str) -> list[str]:
    size = int(text)
    cells = ("S" + "." * (size * size - 2) + "E")[: size * size]
    return [cells[start : start + size] for start in range(0, size * size, size)]
