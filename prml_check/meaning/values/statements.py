"""Relations between expressions, as statements."""

from prml_check.latex.syntax import Blank, Group, Scripts, Syntax
from prml_check.maths.build import matmul, transpose
from prml_check.maths.expr import (
    INFINITY,
    ONE,
    AllOf,
    AnyOf,
    Entry,
    Expr,
    ForAll,
    Relation,
    Statement,
    Sym,
    Trait,
    sizes,
)
from prml_check.maths.kinds import INTEGER
from prml_check.maths.substitute import fresh
from prml_check.meaning.names.forms import factors, sign_of, text_of, unwrapped
from prml_check.meaning.names.links import EQUALS, Link, has_dots, is_range, links_of
from prml_check.meaning.values import algebra
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.patterns import all_names
from prml_check.meaning.values.reader import Reader

_DEFINITE = {"≻": ">", "⪰": "≥", "≺": "<", "⪯": "≤"}


def all_of(parts: list[Statement]) -> Statement:
    return parts[0] if len(parts) == 1 else AllOf(tuple(parts))


def any_of(parts: list[Statement]) -> Statement:
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def statement(reader: Reader, node: Syntax) -> Statement:
    node = unwrapped(node)
    if isinstance(node, Group) and node.separators:
        parts = [statement(reader, item) for item in node.items]
        return any_of(parts) if "∨" in node.separators else all_of(parts)
    links = list(links_of(node))
    if not links:
        raise Unsupported(f"{text_of(node)} is not a condition that the checker understands", node)
    return all_of([relation(reader, link) for link in links])


def relation(reader: Reader, link: Link) -> Statement:
    """With ±, either sign will do."""
    outer, reader.saw_plus_minus = reader.saw_plus_minus, False
    first = _relation(reader, link)
    if reader.saw_plus_minus and reader.plus_minus > 0:
        reader.plus_minus = -1
        first = AnyOf((first, _relation(reader, link)))
        reader.plus_minus = 1
    reader.saw_plus_minus = outer
    return first


def _relation(reader: Reader, link: Link) -> Statement:
    if isinstance(link.left, Blank):
        raise Unsupported("there is no line before this one to continue", link.right)
    if link.sign == "∈" or is_range(link):
        return _membership(reader, reader.expr(link.left), link.right)
    return compare(reader, link.sign, reader.expr(link.left), reader.expr(link.right), link.right)


def compare(reader: Reader, sign: str, left: Expr, right: Expr, where: Syntax) -> Statement:
    sign = "=" if sign in EQUALS else sign
    if sign not in "=≠<≤>≥" and sign not in _DEFINITE:
        raise Unsupported(f"the relation {sign} is beyond the checker", where)
    left, right = algebra.alike(reader, [left, right], "compares", where)
    if sign in "=≠" or not left.shape:
        return Relation(_DEFINITE.get(sign, sign), left, right)
    rows, columns = sizes(left)
    if sign in _DEFINITE and algebra.rank(left) == 2:
        u = fresh(
            Sym("𝐮", dims=left.shape._replace(columns=ONE), traits=frozenset({Trait.NONZERO})),
            all_names(left, right),
        )
        return ForAll(
            u, Relation(_DEFINITE[sign], *(matmul(transpose(u), side, u) for side in (left, right)))
        )
    if algebra.rank(left) == 2:
        reader.doubt("an inequality between matrices was taken entry by entry")
    i, j = algebra.counters(left, right)
    entries = Relation(_DEFINITE.get(sign, sign), Entry(left, i, j), Entry(right, i, j))
    return ForAll(i, ForAll(j, entries, ONE, columns), ONE, rows)


def _membership(reader: Reader, value: Expr, members: Syntax) -> Statement:
    parts = factors(members)
    if len(parts) > 2 and all(sign_of(part) == "∪" for part in parts[1::2]):
        return any_of([_membership(reader, value, part) for part in parts[::2]])
    if isinstance(members, Scripts) and isinstance(members.base, Group) and algebra.is_column(value):
        i = algebra.counters(value)[0]
        return ForAll(i, _membership(reader, Entry(value, i, ONE), members.base), ONE, sizes(value).rows)
    if not isinstance(members, Group):
        raise Unsupported(f"the set {text_of(members)} is beyond the checker", members)
    if members.opening == "{" and not has_dots(members) and set(members.separators) <= {","}:
        return any_of([compare(reader, "=", value, reader.expr(item), item) for item in members.items])
    if has_dots(members):
        reader.imply(value, INTEGER)
    elif members.separators != (",",):
        raise Unsupported("this set is beyond the checker", members)
    first, last = members.items[0], members.items[-1]
    ends = [("<" if members.opening == "(" else "≤", first), (">" if members.closing == ")" else "≥", last)]
    bounds = [(sign, reader.expr(end)) for sign, end in ends if sign_of(end) != "…"]
    finite = [(sign, end) for sign, end in bounds if INFINITY not in end.walk()]
    return all_of(
        [compare(reader, sign, end, value, members) for sign, end in finite] or [Relation("=", ONE, ONE)]
    )
