"""problem.xml, with each mistake reported by its place."""

import math
import os
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from judge.files.archive import leaves_folder
from judge.files.checks import shown
from judge.files.text import read_text
from judge.model.errors import UsageError


class Descriptor:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, shown(folder / "problem.xml")
        try:
            self.root = ElementTree.fromstring(read_text(folder / "problem.xml").lstrip())
        except ElementTree.ParseError as error:
            raise UsageError(f"{self.name} is not valid XML: {error}.") from None

    def error(self, complaint: str) -> UsageError:
        return UsageError(f"{self.name} {complaint}.")

    def required(self, path: str, parent: Element | None = None) -> Element:
        if (element := (self.root if parent is None else parent).find(path)) is None:
            raise self.error(f"has no {path}")
        return element

    def number(self, text: str | None, what: str, most: float, least: float = 0) -> float:
        try:
            value = float(text or "")
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise self.error(f"needs a number from {least:g} to {most:,.0f} for {what}")
        return value

    def path(self, name: str) -> Path:
        if leaves_folder(name := name.replace("\\", "/")):
            raise self.error(f"names {name}, which is outside the package")
        return self.folder / name

    def source(self, element: Element) -> Path:
        """The source of a checker, a solution or the like."""
        name = self.required("source", element).get("path", "")
        if not os.path.isfile(path := self.path(name)):
            raise self.error(f"names '{name}', which isn't there")
        return path
