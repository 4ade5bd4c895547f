"""Records one solution's search on one input."""

from pathlib import Path
from typing import NamedTuple

from judge.analysis.outline import Outline, read_outline
from judge.analysis.tracing import GRAMMARS, Tracer, build_tracer, split_expressions
from judge.commands.trace import trees
from judge.commands.trace.cells import find_cells
from judge.commands.trace.results import Node, Trace, TracedRule
from judge.engine.case import OUTPUT, Rules, judge_case
from judge.engine.pool import Worker
from judge.files import text
from judge.files.checks import check_input_file
from judge.judging.hooks import MAX_INPUT_BYTES, CaseHooks
from judge.judging.locate import find_problem, find_solution, one_test, read_solution, select_tests
from judge.judging.options import Options
from judge.judging.problem import BuiltProblem
from judge.judging.schedule import STOPS
from judge.judging.session import Session
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.problem import Problem, TestCase
from judge.model.results import Progress
from judge.model.verdict import Verdict
from judge.model.words import decoded, last_line, pluralize, some_of

_RECORDING_SECONDS = {"python": 3.0}
_COMPILED_RECORDING_SECONDS, _RECORDING_MIB = 1.0, 64
_CASES_TO_TRY, _WORTH_WATCHING = 5, 3  # nodes
_NODES_TO_CLASSIFY, _RUNAWAY_DEPTH, _MAX_NAMED = 50_000, 500, 12


class Plan(NamedTuple):
    test: str | None
    input: Path | None
    case: int | None
    without: str | None
    cell: str | None
    origin: int | None


def trace(
    session: Session, options: Options, problem_name: str | None, solution_name: str, plan: Plan
) -> Trace:
    session.pool.warm_up()
    problem = find_problem(session, options, problem_name, solution_name, not plan.input)
    program = read_solution(session, find_solution(session, problem, solution_name), options)
    outline, names = read_outline(program), split_expressions(plan.cell or "")
    if not outline or outline.grammar not in GRAMMARS:
        raise UsageError(f"judge trace reads Python, C and C++, and {program.name} is none.")
    if problem.interactor:
        raise UsageError(f"{problem.id} is interactive, and judge trace needs a whole input.")
    if plan.cell is not None and len(names) != 2:
        raise UsageError(f"--cell needs a row and a column, as in x,y, and not '{plan.cell}'.")
    built, test = BuiltProblem(session, problem), _chosen_test(problem, options, plan)
    solution, worker = built.build(program), session.pool.worker
    title = " · ".join(filter(None, (problem.id, program.name, test.name)))
    if isinstance(solution.error, CompileError):
        return Trace(title, Verdict.CE, str(solution.error))
    executable, hooks = solution.executable, CaseHooks(built)
    tracer, off = _tracer(built, outline, names), _rules_named(outline, plan.without)
    limits = solution.rules.limits
    roomy = solution.rules.with_limits(
        time=limits.time + _RECORDING_SECONDS.get(outline.grammar, _COMPILED_RECORDING_SECONDS),
        memory=2 * limits.memory + _RECORDING_MIB,
    )

    session.listen(Progress("Recording"))
    small = test.input.stat().st_size <= MAX_INPUT_BYTES and not problem.binary
    data = b"".join(text.clean_blocks(test.input)) if small else b""
    cases, notes = hooks.split(worker, data) if small else [], [*problem.notes, *outline.notes]
    for number in _case_numbers(plan.case, len(cases)):
        if len(cases) > 1:
            data = hooks.join(worker, cases[number - 1 : number])
            test = problem.new_test(worker.write("case.in", data), name=test.name)
        steps, counts = tracer.record(worker, roomy, test)
        if len(steps) >= _WORTH_WATCHING:
            break
    if len(cases) > 1:
        title += f", case {number} of {len(cases)}"
    own = judge_case(
        worker, executable, solution.rules, test, checked=bool(test.answer), quick=True
    )
    if own.verdict is Verdict.JE:
        raise JudgeError(own.detail)
    if counts.result.verdict is Verdict.RE and own.verdict is not Verdict.RE:
        said = last_line(counts.result.evidence.stderr) if counts.result.evidence else ""
        notes.append(f"The copy that records stopped early: {said or counts.result.detail}")

    nodes, spreads = trees.as_nodes(steps, tracer.points)
    total_with_rule = counts.nodes if off else None
    if off:
        complete = len(steps) >= counts.nodes
        steps, counts = tracer.record(worker, roomy, test, off)
        nodes = trees.merged(nodes, trees.as_nodes(steps, tracer.points)[0], complete)
        if counts.result.verdict.failed and counts.result.verdict not in STOPS:
            notes.append(
                f"Without that rule, it gets {counts.result.verdict}: {counts.result.detail}"
            )
    board = hooks.board(worker, data) if small else []
    cells = find_cells(nodes, tracer.points, board, names, plan.origin) if board else None
    if board and nodes and not cells:
        notes.append(
            "No two arguments move like a row and a column. Name them with --cell ROW,COL."
        )
    if not board and (names or plan.origin is not None):
        notes.append("--cell and --origin have no effect, as the problem has no board.")
    if truncated := counts.nodes > len(nodes):
        notes.append(f"Only the first {pluralize(len(nodes), 'step')} were kept.")
    needed = _needed_rules(worker, tracer, outline, solution.rules, test, nodes)
    return Trace(
        title=title,
        verdict=own.verdict,
        detail=own.detail,
        nodes=[n._replace(cell=c) for n, c in zip(nodes, cells, strict=True)] if cells else nodes,
        total=counts.nodes,
        lower_bound=counts.result.verdict in STOPS,
        truncated=truncated,
        points=tracer.points,
        rules=[
            TracedRule(rule.span.file, rule.line, rule.name or rule.text, number not in needed)
            for number, rule in enumerate(outline.rules)
        ],
        board=board if cells else [],
        sources={name: decoded(source) for name, source in outline.texts.items()},
        without=" and ".join(dict.fromkeys(f"line {outline.rules[n].line}" for n in off)),
        total_with_rule=total_with_rule,
        spreads=spreads,
        notes=tuple(notes),
    )


def _chosen_test(problem: Problem, options: Options, plan: Plan) -> TestCase:
    if plan.input and plan.test:
        raise UsageError("Choose one of --test and --input.")
    if plan.input:
        return problem.new_test(check_input_file(plan.input), name=plan.input.name)
    tests = select_tests(problem, options.group)
    if plan.test:
        return one_test(problem, plan.test)
    return min(tests, key=lambda test: ("sample" not in test.name, test.input.stat().st_size))


def _case_numbers(wanted: int | None, count: int) -> range:
    if wanted is None:
        return range(1, 1 + max(1, min(count, _CASES_TO_TRY)))
    if not 1 <= wanted <= max(1, count):
        has = pluralize(count, "case") if count else "no cases that the problem can tell apart"
        raise UsageError(f"There is no case {wanted}: this input has {has}.")
    return range(wanted, wanted + 1)


def _tracer(built: BuiltProblem, outline: Outline, names: tuple[str, ...]) -> Tracer:
    name, comment = outline.program.name, "#" if outline.grammar == "python" else "//"
    if not outline.has_search:
        advice = (
            f"No function in {name} was seen to call itself. If it has its own stack or queue,"
            f" end the line that enters a cell with `{comment} visit: row, col`."
        )
        raise UsageError(" ".join([advice, *outline.notes]))
    try:
        return build_tracer(outline, lambda copy: built.build(copy).executable, names)
    except CompileError as error:
        raise UsageError(
            f"A copy of {name} that records can't be built. Do --cell and each `visit:` comment"
            f" name values that exist there?\n{error}"
        ) from None


def _rules_named(outline: Outline, word: str | None) -> list[int]:
    """The rules on a line of the main file, or with a name or a text."""
    if word is None:
        return []
    main, rules = outline.program.main, outline.rules
    places = [f"{r.line}" if r.span.file == main else f"{r.span.file}:{r.line}" for r in rules]
    off = [n for n, rule in enumerate(rules) if word in (places[n], rule.name, rule.text)]
    if not off:
        known = dict.fromkeys(rule.name or place for rule, place in zip(rules, places, strict=True))
        choice = f"choose from {some_of(list(known), _MAX_NAMED)}" if known else "none was found"
        raise UsageError(f"There is no rule at or called '{word}'; {choice}.")
    return off


def _needed_rules(
    worker: Worker,
    tracer: Tracer,
    outline: Outline,
    rules: Rules,
    test: TestCase,
    nodes: list[Node],
) -> set[int]:
    """Of the rules that ended a step, those without which this input soon goes wrong."""

    firsts = {n.rule: at for at, n in reversed(list(enumerate(nodes))) if n.rule is not None}
    unnamed = {number for number in firsts if not outline.rules[number].name}
    if not unnamed or any(rule.name for rule in outline.rules):  # the author has said which prune
        return unnamed
    too_deep = max(node.depth for node in nodes) + _RUNAWAY_DEPTH

    def outcome(off: list[int], steps: int) -> object:
        cap = len(nodes) + _NODES_TO_CLASSIFY
        recorded, counts = tracer.record(worker, rules, test, off, steps, cap)
        if any(step.depth > too_deep for step in recorded):
            return "endless"
        stopped = counts.capped or counts.result.verdict is Verdict.TLE
        return None if stopped else (counts.result.verdict, text.fingerprint(worker.file(OUTPUT)))

    fine = (outcome([], 0), None)
    return {n for n in unnamed if outcome([n], firsts[n] + 4 * _RUNAWAY_DEPTH) not in fine}
