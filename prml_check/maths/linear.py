"""Integer linear forms, in which sizes and indices are compared."""

from prml_check.maths.build import add, mul, number
from prml_check.maths.expr import ONE, Add, Expr, Mul, Named, Num

# The coefficient of each atom; the constant term is that of `ONE`.
Linear = dict[Expr, int]


def linear(expr: Expr) -> Linear:
    match expr:
        case Num(value) if value.denominator == 1:
            return {ONE: int(value)} if value else {}
        case Named():
            return linear(expr.value)
        case Add(terms):
            return combine(*((1, linear(term)) for term in terms))
        case Mul((Num(value), other)) if value.denominator == 1:
            return combine((int(value), linear(other)))
    return {expr: 1}


def combine(*parts: tuple[int, Linear]) -> Linear:
    total: Linear = {}
    for weight, form in parts:
        for atom, coefficient in form.items():
            total[atom] = total.get(atom, 0) + weight * coefficient
    return {atom: coefficient for atom, coefficient in total.items() if coefficient}


def expression(form: Linear) -> Expr:
    """Equal forms give equal trees."""
    if list(form.values()) == [1]:
        return next(iter(form))
    atoms = sorted((atom for atom in form if atom != ONE), key=lambda atom: (form[atom] < 0, repr(atom)))
    return add(*(mul(number(form[atom]), atom) for atom in atoms), number(form.get(ONE, 0)))


def tidy(expr: Expr) -> Expr:
    return expression(linear(expr)) if isinstance(expr, Add | Mul) else expr


def offset(left: Expr, right: Expr) -> int | None:
    """`left − right`, if that is a known integer."""
    difference = combine((1, linear(left)), (-1, linear(right)))
    return difference.get(ONE, 0) if set(difference) <= {ONE} else None
