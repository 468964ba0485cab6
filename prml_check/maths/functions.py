"""The built-in functions of scalars. A new spelling or formula is a new row."""

from collections.abc import Callable

from prml_check.maths.build import add, div, exp, gamma, inverse, log, mul, neg, number, sqrt, square, sub
from prml_check.maths.expr import HALF, ONE, PI, ZERO, Apply, Delta, Expr, Named

Formula = Callable[..., Expr]

# What the author writes, and the SymPy function that it is.
FUNCTIONS = {
    **{name: name for name in ["exp", "sin", "cos", "tan", "cot", "sec", "csc", "erf", "erfc", "sign"]},
    **{name: name for name in ["sinh", "cosh", "tanh", "coth", "sech", "csch"]},
    **{
        prefix + name: "a" + name
        for prefix in ("a", "ar", "arc")
        for name in ["sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth"]
    },
    "ln": "log",
    "log": "log",
    "sgn": "sign",
    "abs": "Abs",
    "min": "Min",
    "max": "Max",
    "floor": "floor",
    "ceil": "ceiling",
}

# Reached by other notation: Γ(x), ψ(x) as polygamma(0, x), x!, n choose k, a mod b.
OTHER_FUNCTIONS = frozenset({"gamma", "polygamma", "factorial", "binomial", "Mod"})


def _sigmoid(x: Expr) -> Expr:
    return Named("σ", (x,), inverse(add(ONE, exp(neg(x)))))


def _logit(x: Expr) -> Expr:
    return log(div(x, sub(ONE, x)))


def _normal_density(x: Expr) -> Expr:
    return Named("ϕ", (x,), div(exp(neg(mul(HALF, square(x)))), sqrt(mul(number(2), PI))))


def _normal_cdf(x: Expr) -> Expr:
    return Named("Φ", (x,), mul(HALF, add(ONE, Apply("erf", (div(x, sqrt(number(2))),)))))


def _beta(a: Expr, b: Expr) -> Expr:
    return div(mul(gamma(a), gamma(b)), gamma(add(a, b)))


def _polygamma(order: int) -> Formula:
    return lambda x: Apply("polygamma", (number(order), x))


def positive_part(x: Expr) -> Expr:
    return Apply("Max", (ZERO, x))


# Words for functions that are written out in terms of others.
FORMULAS: dict[str, Formula] = {
    "lg": lambda x: div(log(x), log(number(10))),
    **dict.fromkeys(["sigmoid", "Sigmoid", "sigm", "expit"], _sigmoid),
    "logit": _logit,
    **dict.fromkeys(["softplus", "Softplus"], lambda x: log(add(ONE, exp(x)))),
    **dict.fromkeys(["ReLU", "relu", "Relu"], positive_part),
    "GELU": lambda x: mul(x, _normal_cdf(x)),
    "SiLU": lambda x: mul(x, _sigmoid(x)),
}
# Names that are these functions before a bracket with so many arguments, unless they have another meaning.
BEFORE_A_BRACKET: dict[tuple[str, int], Formula] = {
    ("Γ", 1): gamma,
    ("Γ′", 1): lambda x: mul(gamma(x), _polygamma(0)(x)),
    ("ψ", 1): _polygamma(0),
    **dict.fromkeys([("ψ′", 1), ("ψ_1", 1), ("ψ^(1)", 1)], _polygamma(1)),
    **dict.fromkeys([("ψ′′", 1), ("ψ_2", 1), ("ψ^(2)", 1)], _polygamma(2)),
    **dict.fromkeys([("B", 2), ("Beta", 2)], _beta),
    ("δ", 2): Delta,
}
# The same, but as one reading among others.
LIKELY: dict[str, tuple[str, Formula]] = {
    "σ": ("the logistic sigmoid", _sigmoid),
    "Φ": ("the standard normal distribution function", _normal_cdf),
}
# The same, but as the last reading.
POSSIBLE: dict[str, tuple[str, Formula]] = {
    **dict.fromkeys("ϕφ", ("the standard normal density", _normal_density)),
    "Ψ": ("the digamma function", _polygamma(0)),
}
LIKELY_INVERSES: dict[str, tuple[str, Formula]] = {"σ": ("the logit", _logit)}
