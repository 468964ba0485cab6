"""The questions that are put to FLINT, which factors, and to SymPy, which is imported when first asked."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from typing import Any

from flint import fmpz, fmpz_mpoly_ctx

from prml_check.maths import build
from prml_check.maths.expr import EULER, ONE, PI, Add, Apply, Expr, Mul, Pow, Sym, Trait
from prml_check.maths.functions import FUNCTIONS, OTHER_FUNCTIONS
from prml_check.symbolic.terms import Poly, Rational, Term, in_order
from prml_check.symbolic.world import Undefined, spend

X, Y = Sym("#x"), Sym("#y")

MOST_DEGREE, MOST_TERMS, MOST_ATOMS = 24, 60, 12
MOST_SYMBOLS_IN_A_LIMIT = 4
TRIAL_PRIMES = 168  # those below 1,000
FACTORING_COST = 3  # For each term, atom and degree.


def positive(symbol: Sym) -> Sym:
    return Sym(symbol.name, traits=frozenset({Trait.POSITIVE}))


def _is_plainly_irreducible(poly: Poly) -> bool:
    """With no factor common to all terms, one that is alone in holding an atom, once, allows no other."""
    return any(
        [k for term in poly.terms for base, k in term.scalars if base is part] == [1] for part in poly.atoms
    )


def factor(poly: Poly) -> tuple[Rational, list[tuple[Poly, int]]]:
    """Factors a sum whose terms have no common factor and no negative power. A large one is left whole."""
    atoms, rows = poly.atoms, [dict(term.scalars) for term, _ in poly.ordered]
    if len(rows) > MOST_TERMS or len(atoms) > MOST_ATOMS or _is_plainly_irreducible(poly):
        return 1, [(poly, 1)]
    roots = [lcm(*(row.get(part, 0).denominator for row in rows)) for part in atoms]
    degrees = [tuple(int(row.get(part, 0) * q) for part, q in zip(atoms, roots, strict=True)) for row in rows]
    if (highest := max(map(sum, degrees))) > MOST_DEGREE:
        return 1, [(poly, 1)]
    spend(FACTORING_COST * len(rows) * len(atoms) * highest)
    number, factors = _factor(tuple(zip(degrees, (c for _, c in poly.ordered), strict=True)))

    def term(degree: tuple[int, ...]) -> Term:
        exponents = (k if q == 1 else Fraction(k, q) for k, q in zip(degree, roots, strict=True))
        return Term(in_order(zip(atoms, exponents, strict=True)))

    return number, [(Poly({term(degree): c for degree, c in found.items()}), k) for found, k in factors]


Coefficients = dict[tuple[int, ...], Rational]


@lru_cache(maxsize=4096)
def _factor(
    terms: tuple[tuple[tuple[int, ...], Rational], ...],
) -> tuple[Rational, list[tuple[Coefficients, int]]]:
    scale = lcm(*(c.denominator for _, c in terms))
    polynomials = fmpz_mpoly_ctx.get(("x", len(terms[0][0])))
    number, factors = polynomials.from_dict({degree: int(c * scale) for degree, c in terms}).factor()
    return Fraction(int(number), scale), [
        ({tuple(map(int, degree)): int(c) for degree, c in found.terms()}, int(k)) for found, k in factors
    ]


@lru_cache(maxsize=1024)
def primes(number: Rational) -> list[tuple[int, int]]:
    """Of a positive number. A large factor may be left composite."""

    def split(whole: int, sign: int) -> list[tuple[int, int]]:
        found = fmpz(whole).factor(trial_limit=TRIAL_PRIMES)
        return [(int(prime), sign * int(k)) for prime, k in found]

    return split(number.numerator, 1) + split(number.denominator, -1)


def _ask(question: Callable[..., Any], *exprs: Expr) -> Expr | None:
    """Calls `question(sympy, *exprs)`. None if SymPy fails, or answers in terms that have no tree."""
    import sympy

    from prml_check.symbolic.export import to_sympy

    names = {to_sympy(node): node for expr in exprs for node in expr.walk() if isinstance(node, Sym)}
    try:
        return _from_sympy(question(sympy, *map(to_sympy, exprs)), names)
    except (Undefined, NotImplementedError, ValueError, TypeError, sympy.PoleError, sympy.PolynomialError):
        return None


def _from_sympy(value: Any, names: dict[Any, Sym]) -> Expr:
    if value.is_Rational:
        return build.number(Fraction(int(value.p), int(value.q)))
    if value in names:
        return names[value]
    kind, args = type(value).__name__, tuple(_from_sympy(arg, names) for arg in value.args)
    if kind in FUNCTIONS.values() or kind in OTHER_FUNCTIONS:
        return Apply(kind, args)
    if kind == "Pow":
        return Pow(*args)
    if kind in ("Add", "Mul"):
        return Add(args) if kind == "Add" else Mul(args)
    constants = {"Pi": PI, "Exp1": EULER, "EulerGamma": build.neg(Apply("polygamma", (build.number(0), ONE)))}
    if kind not in constants:
        raise Undefined
    return constants[kind]


@cache
def definition(function: str, basis: str) -> Expr | None:
    """A function of X (and Y) in terms of the function `basis`."""
    args = (X, Y) if function == "binomial" else (X,)
    return _ask(lambda sympy, call: call.rewrite(basis), Apply(function, args))


@cache
def slope(function: str) -> Expr | None:
    """The derivative of a function of X."""
    return _ask(lambda sympy, call: call.fdiff(), Apply(function, (X,)))


@lru_cache(maxsize=1024)
def value(call: Apply) -> Expr | None:
    """The exact value of a function at numbers, where it has a simpler one."""
    found = _ask(lambda sympy, known: known, call)
    return (
        None
        if found is None
        or any(type(node) is Apply and node.function == call.function for node in found.walk())
        else found
    )


@cache
def power_sum(k: int) -> Expr | None:
    """1ᵏ + … + Xᵏ."""
    return _ask(lambda sympy, x: (sympy.bernoulli(k + 1, x + 1) - sympy.bernoulli(k + 1, 1)) / (k + 1), X)


@lru_cache(maxsize=1024)
def antiderivative(integrand: Expr, is_rational: bool) -> Expr | None:
    """In X. It is only a candidate: the caller differentiates it."""

    def integrate(sympy: Any, body: Any, x: Any) -> Any:
        from sympy.integrals.manualintegrate import manualintegrate
        from sympy.integrals.rationaltools import ratint

        found = ratint(body, x, real=True) if is_rational else manualintegrate(body, x)
        return found.replace(sympy.Piecewise, lambda *branches: branches[0][0])

    return _ask(integrate, integrand, positive(X) if positive(X) in integrand.walk() else X)


@lru_cache(maxsize=1024)
def limit_at_infinity(body: Expr, var: Sym) -> Expr | None:
    """None unless it is finite. SymPy expands a series, which with many symbols can take minutes."""
    if len(body.free) > MOST_SYMBOLS_IN_A_LIMIT:
        return None
    return _ask(lambda sympy, f, x: sympy.limit(f, x, sympy.oo), body, var)
