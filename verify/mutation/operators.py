"""The mutation operators, and the expressions of a Verilog file that they apply to.

A mutant is switched on at run time. So only expressions that the hardware evaluates are mutated,
and those that size it, such as parameters, ranges and generate conditions, are left alone.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pyslang.syntax import BinaryExpressionSyntax, PrefixUnaryExpressionSyntax
from pyslang.syntax import SyntaxKind as Kind
from verilog import Node, Source, ancestor, children, descendants, text_of

OPPOSITES = [
    ("&", "|"),
    ("&&", "||"),
    ("+", "-"),
    ("==", "!="),
    ("===", "!=="),
    ("<", "<="),
    (">", ">="),
    ("<<", ">>"),
    ("<<<", ">>>"),
]
SWAPS = {**dict(OPPOSITES), **{b: a for a, b in OPPOSITES}, "^": "|"}
JOINS_TERMS = {"&", "|", "^", "&&", "||", "+", "-"}
# The kind of mutation, and what is left, with {} for the operand.
UNARY_CHANGES = {
    "~": [("condition", "({})")],
    "!": [("condition", "(|({}))")],
    "&": [("operator", "(|{})")],
    "|": [("operator", "(&{})")],
    "~&": [("operator", "~(|{})"), ("condition", "(&{})")],
    "~|": [("operator", "~(&{})"), ("condition", "(|{})")],
    "~^": [("condition", "(^{})")],
}
RADIXES = {"b": (2, "b"), "o": (8, "o"), "d": (10, "d"), "h": (16, "x")}
# The arguments of the other system functions are sizes or types.
SYSTEM_FUNCTIONS_OF_VALUES = {"$signed", "$unsigned", "$countones", "$onehot", "$onehot0"}
RANGES = (Kind.SimpleRangeSelect, Kind.AscendingRangeSelect, Kind.DescendingRangeSelect)
CONSTANT_CONTEXTS = (
    Kind.ParameterDeclaration,
    Kind.ParameterValueAssignment,
    Kind.VariableDimension,
    Kind.EnumType,
)

Change = tuple[str, Node, str]  # the kind of mutation, a part of an expression, and its new text


@dataclass(frozen=True)
class Mutation:
    kind: str
    line: int
    before: str
    after: str
    start: int  # of the whole expression, in the file
    end: int
    expression: str  # the whole expression with the mutation in it, on one line


def off_by_one(node: Node) -> str | None:
    """Flips the lowest bit of a literal, which keeps its width."""
    if node.kind == Kind.UnbasedUnsizedLiteralExpression:
        return {"'0": "1'b1", "'1": "(~1'b1)"}.get(node.literal.rawText)
    if node.kind == Kind.IntegerLiteralExpression:
        return str(int(node.literal.rawText.replace("_", "")) ^ 1)
    if node.kind == Kind.IntegerVectorExpression and not node.value.value.hasUnknown:
        radix, style = RADIXES[node.base.rawText[-1].lower()]
        value = int(node.value.rawText.replace("_", ""), radix)
        return f"{node.size.rawText}{node.base.rawText}{value ^ 1:{style}}"
    return None


def changes_at(node: Node) -> Iterator[Change]:
    """Applies each operator that fits to one node."""
    if isinstance(node, BinaryExpressionSyntax):
        left, operator, right = text_of(node.left), node.operatorToken.rawText, text_of(node.right)
        if operator in SWAPS:
            yield "operator", node, f"(({left}) {SWAPS[operator]} ({right}))"
        if operator in JOINS_TERMS:
            yield "term", node, f"({left})"
            yield "term", node, f"({right})"
    elif isinstance(node, PrefixUnaryExpressionSyntax):
        for kind, form in UNARY_CHANGES.get(node.operatorToken.rawText, []):
            yield kind, node, form.format(text_of(node.operand))
    elif node.kind == Kind.ConditionalPattern:  # the condition of an `if`, or of `?:`
        if node.expr.kind != Kind.UnaryLogicalNotExpression:  # which is negated above
            yield "condition", node, f"!({text_of(node)})"
    elif neighbour := off_by_one(node):
        yield "constant", node, neighbour


def evaluated_parts(node: Node, generate_blocks: set[str]) -> list[Node]:
    """The operands of a node, but for those that must be constant."""
    if node.kind in RANGES:
        return []
    if node.kind == Kind.CastExpression:
        return [node.right]
    if node.kind == Kind.MultipleConcatenationExpression:
        return [node.concatenation]
    if node.kind == Kind.IdentifierSelectName and node.identifier.valueText in generate_blocks:
        return []
    if node.kind == Kind.InvocationExpression and node.left.kind == Kind.SystemName:
        return children(node) if text_of(node.left) in SYSTEM_FUNCTIONS_OF_VALUES else []
    return children(node)


def changes_within(node: Node, generate_blocks: set[str]) -> Iterator[Change]:
    for part in evaluated_parts(node, generate_blocks):
        yield from changes_within(part, generate_blocks)
    yield from changes_at(node)


def whole_expressions(node: Node) -> Iterator[Node]:
    """What is assigned or returned, the conditions of `if`, and what drives an instance's input."""
    match node.kind:
        case Kind.ContinuousAssign:
            yield from (assignment.right for assignment in children(node.assignments))
        case Kind.ExpressionStatement if isinstance(node.expr, BinaryExpressionSyntax):
            yield node.expr.right
        case Kind.NetDeclaration | Kind.DataDeclaration:
            declared = children(node.declarators)
            yield from (each.initializer.expr for each in declared if each.initializer)
        case Kind.ReturnStatement if node.returnValue:
            yield node.returnValue
        case Kind.NamedPortConnection if node.name.valueText.endswith("_i") and node.expr:
            yield node.expr
        case Kind.ConditionalPattern if node.parent.parent.kind == Kind.ConditionalStatement:
            yield node
        case _:
            for child in children(node):
                yield from whole_expressions(child)


def function_name(source: Source, function: Node) -> str:
    return f"{source.path.stem}::{text_of(function.prototype.name)}"


def constant_expressions(tree: Node) -> Iterator[Node]:
    yield from descendants(tree, *CONSTANT_CONTEXTS)
    yield from (each.condition for each in descendants(tree, Kind.IfGenerate, Kind.CaseGenerate))
    yield from (each.stopExpr for each in descendants(tree, Kind.LoopGenerate))


def callees(source: Source, node: Node) -> set[str]:
    names = (text_of(call.left) for call in descendants(node, Kind.InvocationExpression))
    return {name if "::" in name else f"{source.path.stem}::{name}" for name in names}


def constant_functions(sources: list[Source]) -> set[str]:
    """The functions that run at elaboration, each as `unit::name`. A file is named for its unit."""
    calls: dict[str, set[str]] = defaultdict(set)
    found = set()
    for source in sources:
        for tree in source.trees:
            for function in descendants(tree, Kind.FunctionDeclaration):
                calls[function_name(source, function)] |= callees(source, function)
            for expression in constant_expressions(tree):
                found |= callees(source, expression)
    while more := {callee for caller in found for callee in calls[caller]} - found:
        found |= more
    return found


def mutations(source: Source, constant: set[str]) -> list[Mutation]:
    """Every mutation of a file, in its order. `constant` is from constant_functions()."""
    found: dict[tuple[int, str], Mutation] = {}
    for tree in source.trees:
        blocks = descendants(tree, Kind.GenerateBlock)
        names = {block.beginName.name.valueText for block in blocks if block.beginName}
        for whole in whole_expressions(tree):
            function = ancestor(whole, Kind.FunctionDeclaration)
            if not source.is_here(whole) or (
                function and function_name(source, function) in constant
            ):
                continue
            start, end = source.start(whole), source.end(whole)
            for kind, part, after in changes_within(whole, names):
                expression = text_of(whole, part, after)
                line, before = source.line(part), text_of(part)
                mutation = Mutation(kind, line, before, after, start, end, expression)
                found.setdefault((start, expression), mutation)
    return sorted(found.values(), key=lambda mutation: mutation.start)
