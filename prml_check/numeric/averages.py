"""Means under the named distributions."""

from collections.abc import Callable
from math import inf, prod

from flint import arb, arb_mat

from prml_check.maths.distributions import DISTRIBUTIONS
from prml_check.maths.expr import Add, Average, Density, Expr, Mul, Named, Sum, Sym
from prml_check.numeric.balls import Value, cholesky, column, entries, fingerprint, matrix, total
from prml_check.numeric.elementary import PERIODIC
from prml_check.numeric.enumeration import independent_mean
from prml_check.numeric.failures import StuckError, UndefinedError
from prml_check.numeric.forms import applies, degree, is_gaussian, is_gentle, is_kinked
from prml_check.numeric.gaussian import Gaussian, fit, mean_under
from prml_check.numeric.instance import Slot
from prml_check.numeric.integrals import closed_form
from prml_check.numeric.landmarks import landmarks
from prml_check.numeric.quadrature import integrate
from prml_check.numeric.scope import Scope
from prml_check.numeric.sums import counts, finite_values, sum_between

Function = Callable[[Value], Value]


def average(node: Average, scope: Scope) -> Value:
    var = node.var
    if not var.index:
        return _Draw(var, node.law, node.body, scope, scope).mean(scope.function(var, node.body))

    def by_terms(body: Expr, inner: Scope) -> Value:
        """A mean is linear, and each term reads fewer members than the whole."""
        if var.name not in body.free:
            return inner.value(body)
        match body:
            case Named(value=value):
                return by_terms(value, inner)
            case Add(terms):
                return total(by_terms(term, inner) for term in terms)
            case Mul(factors) if sum(var.name in factor.free for factor in factors) == 1:
                return prod((by_terms(factor, inner) for factor in factors), start=arb(1))
            case Sum(index, term) if values := finite_values(body, inner):
                return total(by_terms(term, inner.bind(index.name, value)) for value in values)

        def mean_over(member: Slot, function: Function) -> Value:
            home = scope
            for placeholder, k in zip(var.index, member[1], strict=True):
                home = home.bind(placeholder.name, arb(k)) if isinstance(placeholder, Sym) else home
            return _Draw(var, node.law, body, home, None).mean(function)

        return independent_mean(body, var.name, mean_over, inner)

    return by_terms(node.body, scope)


class _Draw:
    """One variable, drawn from `law` in `scope`. `body_scope` is None if the body reads other draws too."""

    def __init__(self, var: Sym, law: Density, body: Expr, scope: Scope, body_scope: Scope | None) -> None:
        self.var, self.law, self.body, self.scope, self.body_scope = var, law, body, scope, body_scope
        self.names = frozenset({var.name})
        self.order = degree(body, self.names)
        self.row = DISTRIBUTIONS[law.family]
        self.parameters = [scope.value(parameter) for parameter in law.parameters]

    def density(self, value: Value) -> arb:
        return self.scope.bind(self.var.name, value).scalar(self.law)

    def mean(self, function: Function) -> Value:
        law, scope = self.law, self.scope
        if not all(scope.holds(part) for part in law.conditions if self.var.name not in part.free):
            raise UndefinedError(law)
        if law.family.endswith("Gaussian") and (found := self._gaussian_mean(function)) is not None:
            return found
        if self.row.discrete and self.var.dims:
            return total(function(value) * self.density(value) for value in counts(law, scope))
        if self.row.discrete:
            return sum_between(
                lambda k: function(k) * self.density(k), self.row.support(law.parameters), scope
            )
        if self.var.dims is None:
            return self._by_moments(function) if self.order < 12 else self._integrate(function)
        if law.family == "Dirichlet" and self.order < 12:
            return _dirichlet_mean(function, entries(self.parameters[0]), int(self.order), [])
        if self.order <= 1 and (centre := self.row.moment(1, law.parameters)):
            # The tree is kept, since values are remembered by the identity of their nodes.
            return function(scope.value(scope.run.known.setdefault(centre, centre)))
        raise StuckError(f"this mean under a {law.family} distribution is not computed")

    def _gaussian_mean(self, function: Function) -> Value | None:
        mean, root = matrix(self.parameters[0]), cholesky(matrix(self.parameters[1]))
        if root is None:
            raise UndefinedError(self.law)
        of_column: Function = function if self.var.dims else lambda x: function(entries(x)[0])
        if self.order == inf:
            if (
                self.body_scope
                and (found := closed_form([self.var], [self.law, self.body], self.scope)) is not None
            ):
                return found
            if is_gaussian(self.body, self.names):
                return fit(
                    lambda x: entries(of_column(x))[0] * self.density(x if self.var.dims else x[0, 0]),
                    mean.nrows(),
                )[0]
            smooth = (
                not is_kinked(self.body, self.names) if self.var.dims else is_gentle(self.body, self.names)
            )
            if not smooth:
                return None
        return mean_under(Gaussian(mean, root), of_column, self.order, self.scope.run)

    def _integrate(self, function: Function) -> Value:
        scope = self.scope
        low, high = (
            None if end is None else scope.scalar(end) for end in self.row.support(self.law.parameters)
        )
        cuts = landmarks(self.law, self.var, scope, low, high)
        cuts += landmarks(self.body, self.var, self.body_scope, low, high) if self.body_scope else [arb(0)]
        oscillates = applies(PERIODIC, self.names, self.body)
        return integrate(lambda x: function(x) * self.density(x), low, high, cuts, scope.run, oscillates)

    def _by_moments(self, function: Function) -> Value:
        known, powers = self.scope.run.known, range(int(self.order) + 1)
        key = self.law.family, self.order, fingerprint(self.parameters)
        if key not in known:
            known[key] = _matching_rule(entries(self._integrate(lambda x: _powers(entries(x)[0], powers))))
        return total(function(x) * weight for x, weight in known[key])


def _powers(x: arb, exponents: range) -> arb_mat:
    return column([prod([x] * k, start=arb(1)) for k in exponents])


def _matching_rule(moments: list[arb]) -> list[tuple[arb, arb]]:
    """Nodes and weights with these moments. A polynomial's mean depends on nothing else."""
    count = len(moments)
    centre = moments[1].mid() if count > 1 else arb(1)
    nodes = [centre + (abs(centre) + 1) * k / 8 for k in range(count)]
    powers = arb_mat([entries(_powers(x, range(count))) for x in nodes]).transpose()
    return list(zip(nodes, powers.solve(column(moments)).entries(), strict=True))


def _dirichlet_mean(function: Function, shapes: list[arb], order: int, shares: list[arb]) -> Value:
    """Of a polynomial. Each share is a beta-distributed part of what the earlier ones have left."""
    left = 1 - sum(shares, arb(0))
    if len(shapes) == 1:
        return function(column([*shares, left]))
    rule = _matching_rule([shapes[0].rising(k) / sum(shapes, arb(0)).rising(k) for k in range(order + 1)])
    return total(_dirichlet_mean(function, shapes[1:], order, [*shares, left * x]) * w for x, w in rule)
