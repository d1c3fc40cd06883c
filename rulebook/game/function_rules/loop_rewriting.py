"""Rewrites the source of a rule with a loop as a rule that calls itself, for an error message."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable
from types import FunctionType

_UNSUPPORTED_NODES = (
    ast.Try,
    ast.With,
    ast.Match,
    ast.Delete,
    ast.FunctionDef,
    ast.Lambda,
    ast.Global,
    ast.Nonlocal,
)
_ORDER_FREE_FUNCTIONS = ("max", "min", "sorted", "sum")
_DICE_COMPREHENSION = re.compile(
    r"[\[(](\w+)\.roll\('1?(d\d+)'\) for \w+ in range\(([^,]+|\w+\(.*\))\)[])]"
)


class _PoolRewriter(ast.NodeTransformer):
    """Replaces `sorted(table.roll("d6") for _ in range(n))` and the like with a pool."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if (
            node.args
            and ast.unparse(node.func) in _ORDER_FREE_FUNCTIONS
            and (match := _DICE_COMPREHENSION.fullmatch(ast.unparse(node.args[0])))
        ):
            source = match.expand(r"\1.roll_pool('\2', \3)")
            node.args[0] = ast.parse(source, mode="eval").body
        return self.generic_visit(node)


def rewrite_loop(function: FunctionType) -> str | None:
    """Return equivalent source without the loop of `function`, or `None` if it is not that simple.

    The function needs one loop at its top level: a `while`, or a `for` over a `range`.
    """
    try:
        [definition] = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    except OSError, SyntaxError, ValueError:
        return None
    if not isinstance(definition, ast.FunctionDef):
        return None
    _PoolRewriter().visit(definition)
    loops = [node for node in definition.body if isinstance(node, ast.While | ast.For)]
    if len(loops) != 1 or loops[0].orelse or _has_unsupported_code(definition, loops[0]):
        return None
    [loop], index = loops, definition.body.index(loops[0])
    before, after = definition.body[:index], definition.body[index + 1 :] or [ast.Return()]
    if isinstance(loop, ast.For):
        if (converted := _convert_range_loop(loop, definition)) is None:
            return None
        before, loop = [*before, converted[0]], converted[1]
    table_name, *parameters = inspect.signature(function).parameters
    defined_names = [*parameters, *_list_names(before, ast.Store)]
    live_names = _find_live_names([ast.Expr(loop.test), *loop.body]) | _find_live_names(after)
    if live_names & (
        set(_list_names(before, ast.Store)) - _find_assigned_names(before) - {*parameters}
    ):
        return None
    arguments = ", ".join(
        [table_name, *(n for n in dict.fromkeys(defined_names) if n in live_names)]
    )
    call = f"continue_{definition.name}({arguments})"
    [tail_call] = ast.parse(f"return {call}").body
    body = _replace_jumps([*loop.body, ast.Continue()], tail_call, after)
    if not (isinstance(loop.test, ast.Constant) and loop.test.value):
        body = [ast.If(loop.test, body, []), *after]
    definition.body, definition.decorator_list = [*before, tail_call], []
    loop_source = textwrap.indent("\n".join(map(ast.unparse, body)), "    ")
    return (
        f"@rulebook.rule\ndef {call}:\n{loop_source}\n\n@rulebook.rule\n{ast.unparse(definition)}"
    )


def _has_unsupported_code(definition: ast.FunctionDef, loop: ast.While | ast.For) -> bool:
    """Whether the loop rolls nothing, or has a list or other state that a call cannot carry."""
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    table_name = definition.args.args[0].arg if definition.args.args else ""
    has_mutable_variable = any(
        isinstance(node, ast.Assign | ast.AnnAssign)
        and node not in set(ast.walk(loop))
        and (
            isinstance(node.value, ast.List | ast.Dict | ast.Set | ast.ListComp)
            or "shuffle_deck" in ast.unparse(node)
        )
        for node in nodes
    )
    return (
        has_mutable_variable
        or table_name not in _list_names([loop], ast.Load)
        or any(isinstance(node, _UNSUPPORTED_NODES) for node in nodes)
    )


def _convert_range_loop(
    loop: ast.For, definition: ast.FunctionDef
) -> tuple[ast.stmt, ast.While] | None:
    """Return the initial assignment and the `while` loop for `for name in range(stop)`."""
    match loop:
        case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [stop], [])):
            pass
        case _:
            return None
    if name in _list_names([definition], ast.Load):
        return None
    counter = "round_count"
    while counter in ast.unparse(definition):
        counter = f"remaining_{counter}"
    source = f"{counter} = {ast.unparse(stop)}\nwhile {counter} > 0: {counter} -= 1"
    assignment, while_loop = ast.parse(source).body
    assert isinstance(while_loop, ast.While)
    while_loop.body += loop.body
    return assignment, while_loop


def _replace_jumps(
    statements: list[ast.stmt], tail_call: ast.stmt, after: list[ast.stmt]
) -> list[ast.stmt]:
    """Replace each `continue` of the loop with `tail_call`, and each `break` with `after`."""
    replaced: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, ast.Continue):
            return [*replaced, tail_call]
        if isinstance(statement, ast.Break):
            return [*replaced, *after, *[ast.Return()] * (not isinstance(after[-1], ast.Return))]
        if isinstance(statement, ast.If):
            statement.body = _replace_jumps(statement.body, tail_call, after)
            statement.orelse = _replace_jumps(statement.orelse, tail_call, after)
        replaced.append(statement)
    return replaced


def _find_live_names(statements: list[ast.stmt]) -> set[str]:
    """Return the names that `statements` may read before they assign them."""
    live_names: set[str] = set()
    for index, statement in enumerate(statements):
        read_names = {*_list_names([statement], ast.Load)}
        read_names |= {
            name
            for node in ast.walk(statement)
            if isinstance(node, ast.AugAssign)
            for name in _list_names([node.target], ast.Store)
        }
        live_names |= read_names - _find_assigned_names(statements[:index])
    return live_names


def _find_assigned_names(statements: list[ast.stmt]) -> set[str]:
    """Return the names that `statements` assign unconditionally."""
    targets = [t for node in statements if isinstance(node, ast.Assign) for t in node.targets]
    return set(_list_names(targets, ast.Store))


def _list_names(nodes: Iterable[ast.AST], context: type[ast.expr_context]) -> list[str]:
    return [
        each.id
        for node in nodes
        for each in ast.walk(node)
        if isinstance(each, ast.Name) and isinstance(each.ctx, context)
    ]
