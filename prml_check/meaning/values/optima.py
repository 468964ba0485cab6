"""`argmax f = argmax g`: it holds if f and g rank every two points alike. And `argmax f = a`."""

from dataclasses import replace

from prml_check.latex.syntax import Relations, Syntax, Term, Terms
from prml_check.maths.build import neg, sub
from prml_check.maths.expr import Apply, Call, Expr, Named, Node, Prob, Relation, Statement, Sym, Trait
from prml_check.maths.substitute import fresh, substitute
from prml_check.meaning.names.forms import factors, listed, run_of, scripts_of, span_of, text_of, word_of
from prml_check.meaning.names.variables import variable_of
from prml_check.meaning.values import algebra
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import all_names, isolate
from prml_check.meaning.values.reader import Reader, Slight
from prml_check.meaning.values.symbols import plain_symbol

_ARGMAX = "argmax#"  # a call of it holds what is maximised, then the variables


def optimum(reader: Reader, node: Syntax) -> Expr | None:
    """The value of an expression that starts with argmax or argmin, which reaches over + and −."""
    first = node.items[0] if isinstance(node, Terms) else Term(node.span, "", node)
    head, *rest = factors(first.body)
    under = scripts_of(head)[0]
    if word_of(head) not in ("argmax", "argmin") or first.sign or not under or not rest:
        return None
    terms = (
        Term(span_of(tuple(rest)), "", run_of(tuple(rest))),
        *(node.items[1:] if isinstance(node, Terms) else ()),
    )
    refs = [reader.survey.ref(variable_of(item)) for item in listed(under)]
    variables = [plain_symbol(reader, ref) for ref in refs if ref]
    if len(variables) < len(refs):
        raise Unsupported("it is not clear what this is maximised over", head)
    with reader.binding(*(var for var in variables if not var.index)):
        body = algebra.scalar(reader, reader.expr(Terms(span_of(terms), terms)), "what is maximised", node)
    constraint = "".join(text_of(item) for item in listed(under) if isinstance(item, Relations))
    return Call(
        _ARGMAX + constraint,
        (body if word_of(head) == "argmax" else neg(body), *variables),
        dims=variables[0].dims,
    )


def _is_argmax(node: Node) -> bool:
    return isinstance(node, Call) and node.name.startswith(_ARGMAX)


def _peaks_at(reader: Reader, call: Call, point: Expr, where: Syntax) -> Statement:
    """No other value of the variable does better."""
    objective, var, *others = call.args
    is_plain = isinstance(var, Sym) and not var.index and Trait.INTEGER not in var.traits
    if not isinstance(var, Sym) or not is_plain or others or call.name != _ARGMAX or var.name in point.free:
        raise Unsupported("where this is greatest is beyond the checker", where)
    if var.name not in objective.free:
        raise Unsupported(f"nothing says how this depends on {var.name}", where)
    if any(isinstance(part, Call | Prob) and var.name in part.free for part in objective.walk()):
        reader.doubt("nothing says where the unknown function is greatest")
    point = algebra.alike(reader, [var, point], "equates", where)[1]
    return Relation("≥", substitute(objective, {var.name: point}), objective)


def same_optimum(reader: Reader, left: Expr, right: Expr, where: Syntax) -> Statement | None:
    """None if neither side has an argmax."""
    sides = [side.value if isinstance(side, Named) else side for side in (left, right)]
    if not any(_is_argmax(part) for side in sides for part in side.walk()):
        return None
    calls = [side for side in sides if isinstance(side, Call) and _is_argmax(side)]
    points = [side for side in sides if not any(map(_is_argmax, side.walk()))]
    if calls and points:
        return _peaks_at(reader, calls[0], points[0], where)
    if len(calls) < 2 or (calls[0].name, calls[0].args[1:]) != (calls[1].name, calls[1].args[1:]):
        raise Unsupported("an argmax can only be compared with another over the same variable", where)
    reader.doubt(Slight("the two objectives rank points differently, but may still peak at the same one"))
    changes = []
    for call in calls:
        moved = call.args[0]
        for member in call.args[1:]:
            if isinstance(member, Sym):
                var, moved = isolate(moved, member)
                moved = substitute(
                    moved, {var.name: fresh(replace(member, index=()), all_names(left, right))}
                )
        changes.append(Apply("sign", (sub(call.args[0], moved),)))
    return Relation("=", *changes)
