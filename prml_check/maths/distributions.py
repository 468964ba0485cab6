"""The named distributions, as Bishop parametrises them. A new distribution is a new row.

Every vector that a row takes has one size D, and every matrix is D×D.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import comb, factorial, prod

from prml_check.maths.build import (
    add,
    div,
    exp,
    gamma,
    inverse,
    log,
    matmul,
    mul,
    neg,
    number,
    sqrt,
    square,
    sub,
    transpose,
)
from prml_check.maths.expr import (
    HALF,
    ONE,
    PI,
    ZERO,
    Apply,
    Cases,
    Density,
    Det,
    Entry,
    Expr,
    ForAll,
    Num,
    Pow,
    Product,
    Relation,
    Statement,
    Sum,
    Sym,
    Trace,
    Trait,
    Traits,
    sizes,
)
from prml_check.maths.substitute import fresh


class Rank(IntEnum):
    SCALAR = 0
    VECTOR = 1
    MATRIX = 2


@dataclass(frozen=True)
class Argument:
    """What a distribution implies of a symbol that stands as its value or as one of its parameters."""

    rank: Rank = Rank.SCALAR
    traits: Traits = frozenset()


Limits = tuple[Expr | None, Expr | None]


@dataclass(frozen=True)
class Distribution:
    """`formula` takes the value and the parameters, `limits` the parameters, `raw_moment` k and them."""

    name: str
    spellings: tuple[str, ...]
    value: Argument
    parameters: tuple[Argument, ...]
    formula: Callable[..., Expr]
    raw_moment: Callable[..., Expr | None] = lambda *_: None
    limits: Callable[..., Limits] = lambda *_: (None, None)
    constraints: Callable[..., tuple[Statement, ...]] = lambda *_: ()

    @property
    def discrete(self) -> bool:
        return Trait.INTEGER in self.value.traits

    def support(self, parameters: Sequence[Expr]) -> Limits:
        """The least and the greatest value of a scalar; None where there is no bound."""
        return self.limits(*parameters)

    def moment(self, k: int, parameters: Sequence[Expr]) -> Expr | None:
        """E[xᵏ] for k ≥ 1, if known. Of a vector: E[x], then E[xxᵀ]. It is undefined where it diverges."""
        return self.raw_moment(k, *parameters)

    def conditions(self, value: Expr, parameters: Sequence[Expr]) -> tuple[Statement, ...]:
        """The parameters are valid, and the value is in the support."""
        found = [
            condition
            for argument, expr in zip((self.value, *self.parameters), (value, *parameters), strict=True)
            for condition in _bounds(argument, expr)
        ]
        return (*found, *self.constraints(value, *parameters))

    def at(self, value: Expr, parameters: Sequence[Expr]) -> Density:
        formula = self.formula(value, *parameters)
        return Density(self.name, value, tuple(parameters), formula, self.conditions(value, parameters))


_POSITIVE = frozenset({Trait.POSITIVE, Trait.NONNEGATIVE, Trait.NONZERO})
_PROBABILITY = _POSITIVE | {Trait.PROBABILITY}
_COUNT = frozenset({Trait.INTEGER, Trait.DISCRETE, Trait.NONNEGATIVE})

REAL = Argument()
POSITIVE = Argument(traits=_POSITIVE)
PROBABILITY = Argument(traits=_PROBABILITY)
COUNT = Argument(traits=_COUNT)
TRIAL = Argument(traits=_COUNT | _POSITIVE)
TRIALS = Argument(traits=_POSITIVE | {Trait.INTEGER})
VECTOR = Argument(Rank.VECTOR)
POSITIVES = Argument(Rank.VECTOR, _POSITIVE)
PROBABILITIES = Argument(Rank.VECTOR, _PROBABILITY)
COUNTS = Argument(Rank.VECTOR, _COUNT)
DEFINITE = Argument(Rank.MATRIX, frozenset({Trait.DEFINITE, Trait.SYMMETRIC, Trait.NONZERO}))

TWO = number(2)


def _index(*nearby: Expr) -> Sym:
    taken = frozenset().union(*(expr.free for expr in nearby))
    return fresh(Sym("k", traits=frozenset({Trait.INTEGER})), taken)


def _bounds(argument: Argument, expr: Expr) -> list[Statement]:
    """The inequalities among an argument's traits, for each entry if it is a vector."""
    k = _index(expr)
    entry = Entry(expr, k, ONE) if expr.shape else expr
    found: list[Statement] = []
    if Trait.NONNEGATIVE in argument.traits:
        found.append(Relation(">" if Trait.POSITIVE in argument.traits else "≥", entry, ZERO))
    if Trait.PROBABILITY in argument.traits:
        found.append(Relation("<", entry, ONE))
    return [ForAll(k, bound, ONE, expr.shape.rows) for bound in found] if expr.shape else found


def _over_entries(binder: type[Sum | Product], term: Callable[..., Expr], *vectors: Expr) -> Expr:
    k = _index(*vectors)
    return binder(k, term(*(Entry(vector, k, ONE) for vector in vectors)), ONE, sizes(vectors[0]).rows)


def _total(vector: Expr) -> Expr:
    return _over_entries(Sum, lambda entry: entry, vector)


def _half(expr: Expr) -> Expr:
    return mul(HALF, expr)


def _power(base: Expr, k: int) -> Expr:
    return ONE if k == 0 else base if k == 1 else Pow(base, number(k))


def _factorial(expr: Expr) -> Expr:
    return Apply("factorial", (expr,))


def _steps(start: Expr, count: int, step: int) -> Expr:
    """A rising (step 1) or falling (step −1) factorial."""
    return mul(*(add(start, number(step * i)) for i in range(count)))


def _distance(x: Expr, mean: Expr, precision: Expr) -> Expr:
    return matmul(transpose(sub(x, mean)), precision, sub(x, mean))


def _symmetric_moment(k: int, centre: Expr, even: Callable[[int], Expr]) -> Expr:
    """From `even(j)`, the central moment of order 2j; the odd ones vanish."""
    halves = range(k // 2 + 1)
    return add(*(mul(number(comb(k, 2 * j)), even(j), _power(centre, k - 2 * j)) for j in halves))


def _count_moment(k: int, falling: Callable[[int], Expr]) -> Expr:
    """From `falling(j)`, the mean of x(x−1)…(x−j+1), by Stirling numbers of the second kind."""

    def stirling(j: int) -> Num:
        return number(sum((-1) ** (j - i) * comb(j, i) * i**k for i in range(j + 1)) // factorial(j))

    return add(*(mul(stirling(j), falling(j)) for j in range(1, k + 1)))


def _vector_moment(k: int, mean: Expr, covariance: Expr) -> Expr | None:
    return {1: mean, 2: add(matmul(mean, transpose(mean)), covariance)}.get(k)


def _odd_factorial(j: int) -> Expr:
    return number(prod(range(1, 2 * j, 2)))


def _if_above(parameter: Expr, k: int, moment: Expr | None) -> Expr | None:
    return moment and Cases((Relation(">", parameter, number(k)),), (moment,))


def _student(distance: Expr, determinant: Expr, size: Expr, nu: Expr) -> Expr:
    power = _half(add(nu, size))
    scale = div(sqrt(determinant), Pow(mul(PI, nu), _half(size)))
    return mul(div(gamma(power), gamma(_half(nu))), scale, Pow(add(ONE, div(distance, nu)), neg(power)))


def _student_moment(k: int, mu: Expr, precision: Expr, nu: Expr) -> Expr | None:
    def even(j: int) -> Expr:
        return div(mul(_odd_factorial(j), _power(div(nu, precision), j)), _steps(sub(nu, TWO), j, -2))

    return _if_above(nu, k, _symmetric_moment(k, mu, even))


def _wishart(x: Expr, scale: Expr, nu: Expr) -> Expr:
    size, i = sizes(x).rows, _index(x, scale, nu)
    normaliser = mul(
        Pow(Det(scale), _half(nu)),
        Pow(TWO, _half(mul(nu, size))),
        Pow(PI, div(mul(size, sub(size, ONE)), number(4))),
        Product(i, gamma(_half(sub(add(nu, ONE), i))), ONE, size),
    )
    decay = exp(neg(_half(Trace(matmul(inverse(scale), x)))))
    return div(mul(Pow(Det(x), _half(sub(nu, add(size, ONE)))), decay), normaliser)


_ROWS = (
    Distribution(
        "Gaussian", ("N", "Normal", "Norm", "Gauss", "Gaussian"), REAL, (REAL, POSITIVE),
        lambda x, mu, var: div(exp(neg(div(square(sub(x, mu)), mul(TWO, var)))), sqrt(mul(TWO, PI, var))),
        lambda k, mu, var: _symmetric_moment(k, mu, lambda j: mul(_odd_factorial(j), _power(var, j))),
    ),
    Distribution(
        "multivariate Gaussian", ("N", "Normal", "Norm", "Gauss", "Gaussian", "MVN"),
        VECTOR, (VECTOR, DEFINITE),
        lambda x, mu, cov: div(
            exp(neg(_half(_distance(x, mu, inverse(cov))))),
            mul(Pow(mul(TWO, PI), _half(sizes(x).rows)), sqrt(Det(cov))),
        ),
        _vector_moment,
    ),
    Distribution(
        "Student", ("St", "Student"), REAL, (REAL, POSITIVE, POSITIVE),
        lambda x, mu, precision, nu: _student(mul(precision, square(sub(x, mu))), precision, ONE, nu),
        _student_moment,
    ),
    Distribution(
        "multivariate Student", ("St", "Student"), VECTOR, (VECTOR, DEFINITE, POSITIVE),
        lambda x, mu, precision, nu: _student(_distance(x, mu, precision), Det(precision), sizes(x).rows, nu),
        lambda k, mu, precision, nu: _if_above(
            nu, k, _vector_moment(k, mu, mul(div(nu, sub(nu, TWO)), inverse(precision)))
        ),
    ),
    Distribution(
        "gamma", ("Gam", "Gamma", "Ga", "Γ"), POSITIVE, (POSITIVE, POSITIVE),
        lambda x, a, b: div(mul(Pow(b, a), Pow(x, sub(a, ONE)), exp(neg(mul(b, x)))), gamma(a)),
        lambda k, a, b: div(_steps(a, k, 1), _power(b, k)),
        lambda *_: (ZERO, None),
    ),
    Distribution(
        "inverse gamma", ("IG", "InvGam", "InvGamma"), POSITIVE, (POSITIVE, POSITIVE),
        lambda x, a, b: div(mul(Pow(b, a), Pow(x, neg(add(a, ONE))), exp(neg(div(b, x)))), gamma(a)),
        lambda k, a, b: _if_above(a, k, div(_power(b, k), _steps(sub(a, ONE), k, -1))),
        lambda *_: (ZERO, None),
    ),
    Distribution(
        "chi-squared", ("χ",), POSITIVE, (POSITIVE,),
        lambda x, k: div(
            mul(Pow(x, sub(_half(k), ONE)), exp(neg(_half(x)))), mul(Pow(TWO, _half(k)), gamma(_half(k)))
        ),
        lambda order, k: _steps(k, order, 2),
        lambda *_: (ZERO, None),
    ),
    Distribution(
        "standard Student", ("t",), REAL, (POSITIVE,),
        lambda x, nu: _student(square(x), ONE, ONE, nu),
        lambda k, nu: _student_moment(k, ZERO, ONE, nu),
    ),
    Distribution(
        "log-normal", ("LogNormal", "Lognormal", "LN"), POSITIVE, (REAL, POSITIVE),
        lambda x, mu, var: div(
            exp(neg(div(square(sub(log(x), mu)), mul(TWO, var)))), mul(x, sqrt(mul(TWO, PI, var)))
        ),
        lambda k, mu, var: exp(add(mul(number(k), mu), _half(mul(number(k * k), var)))),
        lambda *_: (ZERO, None),
    ),
    Distribution(
        "Cauchy", ("Cauchy",), REAL, (REAL, POSITIVE),
        lambda x, centre, scale: div(scale, mul(PI, add(square(sub(x, centre)), square(scale)))),
    ),
    Distribution(
        "exponential", ("Exp", "Expon", "Exponential"), POSITIVE, (POSITIVE,),
        lambda x, rate: mul(rate, exp(neg(mul(rate, x)))),
        lambda k, rate: div(number(factorial(k)), _power(rate, k)),
        lambda *_: (ZERO, None),
    ),
    Distribution(
        "Laplace", ("Laplace", "Lap"), REAL, (REAL, POSITIVE),
        lambda x, mu, b: div(exp(neg(div(Apply("Abs", (sub(x, mu),)), b))), mul(TWO, b)),
        lambda k, mu, b: _symmetric_moment(k, mu, lambda j: mul(number(factorial(2 * j)), _power(b, 2 * j))),
    ),
    Distribution(
        "beta", ("Beta", "Bet", "Be"), PROBABILITY, (POSITIVE, POSITIVE),
        lambda x, a, b: mul(
            div(gamma(add(a, b)), mul(gamma(a), gamma(b))), Pow(x, sub(a, ONE)), Pow(sub(ONE, x), sub(b, ONE))
        ),
        lambda k, a, b: div(_steps(a, k, 1), _steps(add(a, b), k, 1)),
        lambda *_: (ZERO, ONE),
    ),
    Distribution(
        "uniform", ("U", "Unif", "Uniform"), REAL, (REAL, REAL),
        lambda x, a, b: inverse(sub(b, a)),
        lambda k, a, b: div(add(*(mul(_power(a, i), _power(b, k - i)) for i in range(k + 1))), number(k + 1)),
        lambda a, b: (a, b),
        lambda x, a, b: (Relation("<", a, b), Relation("≤", a, x), Relation("≤", x, b)),
    ),
    Distribution(
        "Bernoulli", ("Bern", "Ber", "Bernoulli"), COUNT, (PROBABILITY,),
        lambda x, mu: mul(Pow(mu, x), Pow(sub(ONE, mu), sub(ONE, x))),
        lambda k, mu: mu,
        lambda *_: (ZERO, ONE),
        lambda x, mu: (Relation("≤", x, ONE),),
    ),
    Distribution(
        "binomial", ("Bin", "Binom", "Binomial", "B"), COUNT, (TRIALS, PROBABILITY),
        lambda m, n, mu: mul(Apply("binomial", (n, m)), Pow(mu, m), Pow(sub(ONE, mu), sub(n, m))),
        lambda k, n, mu: _count_moment(k, lambda j: mul(_steps(n, j, -1), _power(mu, j))),
        lambda n, mu: (ZERO, n),
        lambda m, n, mu: (Relation("≤", m, n),),
    ),
    Distribution(
        "Poisson", ("Po", "Poi", "Pois", "Poiss", "Poisson"), COUNT, (POSITIVE,),
        lambda x, rate: div(mul(Pow(rate, x), exp(neg(rate))), _factorial(x)),
        lambda k, rate: _count_moment(k, lambda j: _power(rate, j)),
        lambda *_: (ZERO, None),
    ),
    Distribution(  # The number of the first trial that succeeds.
        "geometric", ("Geom", "Geo", "Geometric"), TRIAL, (PROBABILITY,),
        lambda x, mu: mul(Pow(sub(ONE, mu), sub(x, ONE)), mu),
        lambda k, mu: _count_moment(
            k, lambda j: div(mul(number(factorial(j)), _power(sub(ONE, mu), j - 1)), _power(mu, j))
        ),
        lambda *_: (ONE, None),
    ),
    Distribution(
        "categorical", ("Cat", "Categorical", "Mult"), COUNTS, (PROBABILITIES,),
        lambda x, mu: _over_entries(Product, Pow, mu, x),
        lambda k, mu: mu if k == 1 else None,
        constraints=lambda x, mu: (Relation("=", _total(x), ONE), Relation("=", _total(mu), ONE)),
    ),
    Distribution(
        "multinomial", ("Mult", "Multinomial"), COUNTS, (PROBABILITIES, TRIALS),
        lambda m, mu, n: mul(
            _factorial(n), _over_entries(Product, lambda p, k: div(Pow(p, k), _factorial(k)), mu, m)
        ),
        lambda k, mu, n: mul(n, mu) if k == 1 else None,
        constraints=lambda m, mu, n: (Relation("=", _total(m), n), Relation("=", _total(mu), ONE)),
    ),
    Distribution(
        "Dirichlet", ("Dir", "Dirichlet"), PROBABILITIES, (POSITIVES,),
        lambda mu, alpha: mul(
            gamma(_total(alpha)),
            _over_entries(Product, lambda p, a: div(Pow(p, sub(a, ONE)), gamma(a)), mu, alpha),
        ),
        lambda k, alpha: div(alpha, _total(alpha)) if k == 1 else None,
        constraints=lambda mu, alpha: (Relation("=", _total(mu), ONE),),
    ),
    Distribution(
        "Wishart", ("W", "Wishart"), DEFINITE, (DEFINITE, POSITIVE),
        _wishart,
        lambda k, scale, nu: mul(nu, scale) if k == 1 else None,
        constraints=lambda x, scale, nu: (Relation(">", nu, sub(sizes(x).rows, ONE)),),
    ),
)  # fmt: skip

DISTRIBUTIONS = {row.name: row for row in _ROWS}


def lookup(spelling: str, rank_of_value: int, parameter_count: int) -> Distribution | None:
    """The row that an author means. Ranks are those of `Rank`."""
    for row in _ROWS:
        fits = row.value.rank == rank_of_value and len(row.parameters) == parameter_count
        if fits and spelling in row.spellings:
            return row
    return None
