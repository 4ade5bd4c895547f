"""Writes a trace as a page, and as an animated figure."""

import base64
import gzip
import hashlib
import json
from dataclasses import replace
from pathlib import Path

from judge.commands.trace.cells import WALL, mark_at, window
from judge.commands.trace.report import conclusion
from judge.commands.trace.results import Trace
from judge.ui.page import write_page
from judge.ui.plain import escape_controls

_FIGURE_STEPS, _FIGURE_SIDE, _FIGURE_SECONDS, _STEP_SECONDS = 400, 24, 30, 0.35
_HELD_STEPS = 5  # the last picture stays for this long


def _tree_order(trace: Trace) -> list[int]:
    """Each node's place from the left, such that every subtree is one stretch."""
    places, free = [], {-1: 0}
    for position, node in enumerate(trace.nodes):
        places.append(free[node.parent])
        free[node.parent] += trace.sizes[position]
        free[position] = places[-1] + 1
    return places


def write_html(path: Path, trace: Trace) -> None:
    nodes = trace.nodes
    data = {
        "parent": [position - node.parent for position, node in enumerate(nodes)],
        "place": [place - position for position, place in enumerate(_tree_order(trace))],
        "point": [node.point for node in nodes],
        "values": [[escape_controls(value) for value in node.values] for node in nodes],
        "cell": [node.cell for node in nodes],
        "result": [escape_controls(node.result) for node in nodes],
        "rule": [node.rule for node in nodes],
        "spared": [node.spared for node in nodes],
        "points": [point._asdict() for point in trace.points],
        "rules": [rule._asdict() | {"text": escape_controls(rule.text)} for rule in trace.rules],
        "sources": {name: escape_controls(text) for name, text in trace.sources.items()},
        "board": [escape_controls(row) for row in trace.board],
        "spreads": trace.spreads,
        "without": trace.without,
        "truncated": trace.truncated,
    }
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    script = Path(__file__).with_name("page.js").read_text("utf-8")
    write_page(
        path,
        "commands/trace/page.html",
        title=trace.title,
        trace=trace,
        conclusion=conclusion(trace),
        data=base64.b64encode(packed).decode(),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def write_svg(path: Path, trace: Trace) -> list[str]:
    """Animates the walk or, with no board, the growth of the tree. Returns notes."""
    nodes = trace.nodes[:_FIGURE_STEPS]
    notes = [f"The figure has the first {_FIGURE_STEPS} steps."] * (len(nodes) < len(trace.nodes))
    frames = len(nodes) + _HELD_STEPS
    values: dict[str, object] = {"cells": []}
    if trace.board:
        rows, columns = window(trace.board, nodes[0].cell, (_FIGURE_SIDE, _FIGURE_SIDE))
        top, left = rows[0], columns[0]
        marks = {(r, c): mark_at(trace.board, (r, c)) or " " for r in rows for c in columns}
        firsts = {
            c: at
            for c, at in trace.first_visits.items()
            if at < len(nodes) and marks.get(c) != WALL
        }
        walks = ([nodes[at].cell for at in trace.path_to(end)] for end in range(len(nodes)))
        lines = [[(c - left + 0.5, r - top + 0.5) for r, c in filter(None, walk)] for walk in walks]
        lines = [points or [(-1, -1)] for points in lines]
        values = {
            "size": (len(columns), len(rows)),
            "cells": [
                (c - left, r - top, mark, firsts.get((r, c))) for (r, c), mark in marks.items()
            ],
            "walks": lines + lines[-1:] * _HELD_STEPS,
        }
        if sum(map(len, trace.board)) > len(marks):
            notes.append(f"The figure shows {_FIGURE_SIDE} rows and columns round the start.")
    else:
        shown = replace(trace, nodes=nodes)
        boxes = zip(_tree_order(shown), shown.sizes, nodes, strict=True)
        values |= {"boxes": list(boxes), "size": (len(nodes), 1 + max(n.depth for n in nodes))}
    seconds = min(_FIGURE_SECONDS, _STEP_SECONDS * frames)
    write_page(
        path,
        "commands/trace/figure.svg",
        title=trace.title,
        frames=frames,
        seconds=seconds,
        **values,
    )
    return notes
