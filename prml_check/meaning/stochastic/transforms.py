"""The claim `ax + b ∼ N(aμ + b, a²σ²)`: two distributions are one if their Laplace transforms are."""

from prml_check.latex.syntax import Syntax
from prml_check.maths.build import exp, matmul, neg, transpose
from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import Average, Relation, Statement, Sym, Trait
from prml_check.maths.kinds import POSITIVE
from prml_check.meaning.stochastic.densities import density_at, named_law
from prml_check.meaning.stochastic.probability import mean_of
from prml_check.meaning.values import algebra
from prml_check.meaning.values.errors import Unsupported
from prml_check.meaning.values.reader import Reader


def is_distributed(reader: Reader, drawn: Syntax, written: Syntax) -> Statement:
    found = named_law(written)
    if not found:
        raise Unsupported("this is no distribution that the checker knows", written)
    value = reader.expr(drawn)
    draw = Sym("u#0", dims=value.shape, traits=frozenset({Trait.RANDOM}))
    law = density_at(reader, found[0], draw, found[1])
    is_bounded_below = DISTRIBUTIONS[law.family].support(law.parameters)[0] is not None
    if algebra.rank(value) == 2 or not (is_bounded_below or law.family.endswith("Gaussian")):
        raise Unsupported(f"whether something has a {law.family} distribution is beyond the checker", written)
    point = transpose(Sym("s#0", dims=value.shape, traits=POSITIVE if is_bounded_below else frozenset()))
    transform = Average(draw, law, exp(neg(matmul(point, draw))))
    return Relation("=", mean_of(reader, exp(neg(matmul(point, value)))), transform)
