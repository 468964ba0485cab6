"""Gives syntax its value: each kind of node, and each run of factors from left to right."""

from fractions import Fraction as Rational

from prml_check.latex import syntax
from prml_check.latex.syntax import Group, Scripts, Syntax
from prml_check.maths.build import inverse, mul, number, sub, transpose
from prml_check.maths.expr import (
    HALF,
    INFINITY,
    MINUS_ONE,
    ONE,
    ZERO,
    Apply,
    Call,
    Det,
    Entry,
    Expr,
    Maximum,
    Mul,
    Num,
    Pow,
    Product,
    Shape,
    Statement,
    Sum,
    Sym,
    sizes,
)
from prml_check.maths.functions import positive_part
from prml_check.maths.substitute import free_symbols
from prml_check.meaning import calls
from prml_check.meaning.names.forms import (
    INTEGRALS,
    TRANSPOSES,
    base_of,
    factors,
    is_bracket,
    listed,
    run_of,
    scripts_of,
    sign_of,
    span_of,
    text_of,
    unwrapped,
    word_of,
)
from prml_check.meaning.names.lexicon import Ref
from prml_check.meaning.names.links import Link
from prml_check.meaning.stochastic import probability
from prml_check.meaning.values import algebra, binders, derivatives, layouts, rates, statements
from prml_check.meaning.values.arrays import cross_product
from prml_check.meaning.values.errors import NoMeaning, Unsupported
from prml_check.meaning.values.optima import optimum
from prml_check.meaning.values.ranges import cardinality
from prml_check.meaning.values.reader import Reader, Slight
from prml_check.meaning.values.sizes import COUNT, open_size
from prml_check.meaning.values.symbols import indices, ones, plain_symbol, raised, symbol

Items = tuple[Syntax, ...]
_TIMES = frozenset("·×∗•")
_DIVIDES = frozenset("/÷")
_ROUNDINGS = {"⌊": "floor", "⌈": "ceiling"}


class Elaborator(Reader):
    def statement(self, node: Syntax) -> Statement:
        return statements.statement(self, node)

    def link(self, link: Link) -> Statement:
        return statements.relation(self, link)

    def expr(self, node: Syntax) -> Expr:
        if self.excused and text_of(node) in self.excused:
            return self._stand_in(node)
        try:
            return self.at(node.span, self._value(node))
        except NoMeaning as error:
            error.where = error.where or node
            raise

    def _stand_in(self, node: Syntax) -> Expr:
        """An ill-formed piece that was copied down is just some value."""
        name = text_of(node)
        self.doubt("it repeats an ill-formed piece from above")
        rank = self.choose(f"rank {name}", "", "", "", "", speculative=True)
        rows, columns = open_size(name), open_size(name + "ᶜ")
        return Sym(name, dims=(None, Shape(rows, ONE), Shape(ONE, columns), Shape(rows, columns))[rank])

    def _value(self, node: Syntax) -> Expr:
        if isinstance(node, syntax.Terms | syntax.Factors) and (found := optimum(self, node)):
            return found
        match node:
            case syntax.Number():
                return number(int(node.digits)) if len(node.digits) == 1 else Num(Rational(node.digits))
            case syntax.Terms():
                return self._terms(node)
            case syntax.Factors():
                return self._run(node.items, node)
            case syntax.Sign(text="∞"):
                return INFINITY
            case syntax.Fraction(binomial=True):
                parts = (
                    algebra.scalar(self, self.expr(part), "a part of a binomial", part)
                    for part in node.parts()
                )
                return Apply("binomial", tuple(parts))
            case syntax.Fraction() if derivatives.is_derivative(node):
                return derivatives.fraction(self, (node,), 0)[0]
            case syntax.Fraction():
                below = algebra.reciprocal(self, self.expr(node.bottom), node)
                return Mul((self.expr(node.top), self.at(node.bottom.span, below)))
            case syntax.Root():
                degree = self.expr(node.degree) if node.degree else number(2)
                exponent = (
                    Num(1 / degree.value) if isinstance(degree, Num) and degree.value else inverse(degree)
                )
                return algebra.power(self, self.expr(node.body), exponent, node)
            case syntax.Grid():
                return layouts.grid(self, node)
            case Group():
                return self._group(node)
        ref = self.survey.ref(node)
        if ref and not calls.is_function_name(node) and word_of(node) != "lim":
            return symbol(self, ref, node)
        if isinstance(node, Scripts) and not sign_of(node) and not ref:
            return self._scripts(node)
        if isinstance(node, syntax.Factorial) and isinstance(node.body, syntax.Factorial):
            return self._double_factorial(self.expr(node.body.body), node)
        if isinstance(node, syntax.Factorial):
            return self.scripted(self.expr(node.body), syntax.Factorial(node.span, syntax.Blank(node.span)))
        raise Unsupported(f"{text_of(base_of(node))} has no value that the checker knows", node)

    def _double_factorial(self, n: Expr, where: Syntax) -> Expr:
        k = algebra.counters(algebra.scalar(self, n, "a factorial", where))[0]
        for part in free_symbols(n):
            self.imply(part, COUNT)
        return Product(k, sub(n, mul(number(2), sub(k, ONE))), ONE, Apply("ceiling", (mul(HALF, n),)))

    def _terms(self, node: syntax.Terms) -> Expr:
        values: list[Expr | None] = []
        for term in binders.with_integrands_joined(node.items):
            if layouts.is_dots(term.body):
                values.append(None)
                continue
            value = self.expr(term.body)
            self.saw_plus_minus = self.saw_plus_minus or term.sign in ("±", "∓")
            if term.sign == "−" or term.sign == ("∓" if self.plus_minus > 0 else "±"):
                value = Num(-value.value) if isinstance(value, Num) else Mul((MINUS_ONE, value))
            values.append(self.at(term.span, value))
        terms = (
            layouts.dotted(self, Sum, values, node)
            if None in values
            else [value for value in values if value]
        )
        return algebra.plus(self, terms, node)

    def _run(self, items: Items, where: Syntax) -> Expr:
        bar = next((at for at, item in enumerate(items) if sign_of(item) == "|"), None)
        if bar:
            return self._with_bar(items, bar, where)
        values: list[Expr | None] = []
        at, dotted = 0, ""
        while at < len(items):
            mark = "" if isinstance(items[at], Scripts) else sign_of(items[at])
            at += mark in _TIMES or mark in _DIVIDES or mark in ("−", "…", "%")
            if mark in _TIMES:
                dotted = mark
            elif mark in ("−", "…", "%"):
                values.append({"−": MINUS_ONE, "%": Num(Rational(1, 100))}.get(mark))
            elif mark in _DIVIDES:
                below, end = self._denominator(items, at)
                values.append(self.at(span_of(items[at - 1 : end]), algebra.reciprocal(self, below, where)))
                at = end
            elif mark in ("⊙", "∘", "⊗", "mod") and at:
                return self._infix(
                    mark, self.expr(run_of(items[:at])), self.expr(run_of(items[at + 1 :])), where
                )
            else:
                value, at = self.unit(items, at)
                last = next((old for old in reversed(values) if old and old.shape), None)
                if dotted and last and algebra.is_column(last) and algebra.is_column(value):
                    return self._vector_product(values, dotted, value, items[at:], where)
                values.append(value)
                dotted = ""
        found = layouts.dotted(self, Product, values, where) if None in values else [v for v in values if v]
        if not found:
            raise Unsupported("there is nothing here but an operator", where)
        return algebra.times(self, found, where)

    def _vector_product(
        self, before: list[Expr | None], mark: str, value: Expr, rest: Items, where: Syntax
    ) -> Expr:
        left = algebra.times(self, [factor for factor in before if factor], where)
        product = algebra.inner(self, left, value, where)
        if mark == "×" and self.sizes.unify(sizes(left).rows, number(3)):
            product = cross_product(left, value)
        return algebra.times(self, [product, self._run(rest, where)], where) if rest else product

    def _infix(self, mark: str, left: Expr, right: Expr, where: Syntax) -> Expr:
        if mark == "⊗":
            return algebra.kronecker(left, right)
        if mark == "∘" and not (left.shape and right.shape):
            raise Unsupported("the composition of functions is beyond the checker", where)
        apply = (lambda *parts: Apply("Mod", parts)) if mark == "mod" else mul
        return algebra.elementwise(self, apply, [left, right], where)

    def _with_bar(self, items: Items, bar: int, where: Syntax) -> Expr:
        """The bar evaluates the invisible bracket before it, or else all back to the last sum or integral."""
        before = items[bar - 1]
        starts = [at + 1 for at in range(bar - 1) if sign_of(items[at]) in ("∑", "∏", *INTEGRALS)]
        start = bar - 1 if isinstance(before, Group) and not before.opening else max(starts, default=0)
        if start == 0 and bar == len(items) - 1:
            return binders.evaluated(self, run_of(items[:bar]), *scripts_of(items[bar]), where)
        piece = items[start : bar + 1]
        grouped = Group(span_of(piece), "(", ")", (run_of(piece),))
        return self._run((*items[:start], syntax.Sign(grouped.span, "·"), grouped, *items[bar + 1 :]), where)

    def _denominator(self, items: Items, at: int) -> tuple[Expr, int]:
        """In `a/2b` the b may be above or below the line."""
        if at == len(items):
            raise Unsupported("nothing follows the division sign", items[-1])
        first, end = self.unit(items, at)
        below, stop = [first], end
        while stop < len(items) and not sign_of(items[stop]) and not derivatives.is_derivative(items[stop]):
            value, following = self.unit(items, stop)
            if value.shape:
                break
            below.append(value)
            stop = following
        if stop == end:
            return first, end
        plain = all(self.survey.ref(item) and not calls.is_function_name(item) for item in items[end:stop])
        options = "a/bc is (a/b)c", "a/bc is a/(bc)"
        is_wide = bool(self.choose(f"slash {plain}", *(options[::-1] if plain else options))) != plain
        return (Mul(tuple(below)), stop) if is_wide else (first, end)

    def unit(self, items: Items, at: int) -> tuple[Expr, int]:
        """Remembered, since finding how far a function reaches reads its factors ahead of time."""
        key = items[at], len(items) - at, id(self.bound), self.keeps_spans, self.plus_minus
        if key not in self.units:
            value, end = self._unit(items, at)
            self.units[key] = self.at(span_of(items[at:end]), value), end - at, self.bound
        value, length, _ = self.units[key]
        return value, at + length

    def _unit(self, items: Items, at: int) -> tuple[Expr, int]:
        item = items[at]
        mark, word, under = sign_of(item), word_of(item), scripts_of(item)[0]
        if mark in ("∑", "∏") or (word in ("max", "min") and under):
            return binders.fold(self, items, at)
        if mark in ("∬", "∭"):
            signs: Items = (syntax.Sign(item.span, "∫"),) * INTEGRALS[mark]
            if under and not scripts_of(item)[1]:
                signs = (Scripts(item.span, signs[0], under), *signs[1:])
            elif under:
                signs = tuple(Scripts(item.span, sign, *scripts_of(item)) for sign in signs)
            value, end = binders.integral(self, (*signs, *items[at + 1 :]), 0)
            return value, at + 1 + end - len(signs)
        if mark == "∫":
            return binders.integral(self, items, at)
        if mark in ("∇", "∂"):
            return derivatives.nabla(self, items, at)
        if derivatives.is_derivative(item):
            return derivatives.fraction(self, items, at)
        if word == "lim":
            return binders.limit(self, items, at)
        ref = self.survey.ref(item)
        if calls.is_function_name(item) and not (ref and ref.name in self.survey.defined_functions):
            return calls.builtin(self, items, at)
        if ref and at + 1 < len(items):
            if change := self._change(ref, items, at + 1):
                return change
            if (
                ref.name in ("O", "𝒪", "o")
                and is_bracket(items[at + 1], "(")
                and ref.name not in self.survey.values
            ):
                order = Call(algebra.REMAINDER, (self.expr(items[at + 1]), number(int(ref.name == "o"))))
                return order, at + 2
            if called := calls.call(self, ref, item, items[at + 1]):
                return called, at + 2
        return self.expr(item), at + 1

    def _change(self, prefix: Ref, items: Items, at: int) -> tuple[Expr, int] | None:
        """`Δx`, `δx` and `dx` as one symbol, and `d(x^2)` as a differential."""
        name, following = prefix.name, self.survey.ref(items[at])
        if not self.survey.after_prefix.get(name) or prefix.written.power or name in self.survey.declared:
            return None
        if name != "d" and (not following or calls.is_function_name(items[at])):
            return None
        is_sure = name == "d" and self.survey.has_differentials
        meaning = f"{name} marks a change in what follows"
        if not is_sure and not self.choose(f"prefix {name}", "", meaning, speculative=True):
            return None
        if following and name != "d":
            value, power = rates.increment(name, plain_symbol(self, following)), following.written.power
            return (raised(self, value, power, items[at]) if power else value), at + 1
        body, end = self.unit(items, at)
        return rates.differential(self, body), end

    def _group(self, node: Group, under: Syntax | None = None) -> Expr:
        if node.opening == "⟨" and len(node.items) == 2:
            return algebra.inner(self, self.expr(node.items[0]), self.expr(node.items[1]), node)
        if node.separators:
            return layouts.listing(self, node, transposed=False)
        if node.opening == "⟨":
            return probability.moment(self, "mean", under, node)
        inside = node.items[0]
        if isinstance(inside, syntax.Relations) and node.opening == "[":
            return algebra.only_if([self.statement(inside)], ONE, number(0))
        if node.opening == "|" and isinstance(inside, Group) and inside.opening == "|":
            return self._norm(self.expr(inside.items[0]), under, node)
        if node.opening == "|" and (count := cardinality(self, inside)):
            return count
        value = self.expr(inside)
        if node.opening == "|" and algebra.rank(value) == 2 and not under:
            return Det(algebra.square_matrix(self, value, "takes the determinant of", node))
        if node.opening in ("|", "‖"):
            return self._norm(value, under, node)
        if node.opening in _ROUNDINGS:
            return algebra.elementwise(self, lambda x: Apply(_ROUNDINGS[node.opening], (x,)), [value], node)
        return value

    def _norm(self, value: Expr, under: Syntax | None, where: Syntax) -> Expr:
        kind = text_of(under) if under else ""
        if not value.shape or kind == "F" or (kind in ("", "2") and algebra.rank(value) == 1):
            return algebra.norm(self, value, where)
        if algebra.rank(value) == 2:
            self.doubt(Slight("the norm of a matrix was taken to be Frobenius's"))
            return algebra.norm(self, value, where)
        order = self.expr(under) if under else ONE
        column = value if algebra.is_column(value) else transpose(value)
        if order.shape:
            return Pow(algebra.times(self, [transpose(column), order, column], where), HALF)
        k = algebra.counters(value, order)[0]
        size, length = Apply("Abs", (Entry(column, k, ONE),)), sizes(column).rows
        if order in (ONE, INFINITY):
            return (Sum if order == ONE else Maximum)(k, size, ONE, length)
        return Pow(Sum(k, Pow(size, order), ONE, length), inverse(order))

    def _scripts(self, node: Scripts) -> Expr:
        base, under, over = node.base, node.sub, node.sup
        transposed = over is not None and text_of(over) in TRANSPOSES
        if under and text_of(base) == "1" and isinstance(unwrapped(under), syntax.Relations):
            return algebra.only_if([self.statement(under)], ONE, ZERO)
        if under and text_of(base) == "1" and self.survey.ref(under):
            return self.scripted(ones(self, under), Scripts(node.span, base, None, over))
        if isinstance(base, Group) and base.separators and base.opening != "⟨" and not under and transposed:
            return layouts.listing(self, base, transposed=True)
        if isinstance(base, Group) and is_bracket(base, "|‖⟨") and under:
            return self.scripted(self._group(base, under), Scripts(node.span, base, None, over, node.primes))
        is_point = under is not None and isinstance(listed(under)[0], syntax.Relations)
        if (
            is_bracket(base)
            and under
            and text_of(under) != "+"
            and (is_point or not self.expr(base).shape or (over and self._is_limit(under)))
        ):
            return binders.evaluated(self, base, under, over, node)
        return self.scripted(self.expr(base), node)

    def _is_limit(self, under: Syntax) -> bool:
        return not self.survey.lexicon.names(under) & self.survey.lexicon.indices and len(factors(under)) == 1

    def scripted(self, value: Expr, node: Syntax) -> Expr:
        if isinstance(node, syntax.Factorial):
            return Apply(
                "factorial", (algebra.scalar(self, self.scripted(value, node.body), "a factorial", node),)
            )
        if not isinstance(node, Scripts):
            return value
        if node.primes:
            if not value.shape and any(name + "′" in self.survey.refs for name in value.free):
                self.doubt("it is not clear what a prime differentiates in: declare the functions")
            value = transpose(value) if value.shape else rates.rate(self, value, node.primes, node)
        if node.sub and text_of(node.sub) == "+":
            value = algebra.elementwise(self, positive_part, [value], node)
        elif node.sub:
            parts = [item for part in listed(node.sub) for item in factors(part)]
            if (
                len(parts) == 1
                and algebra.rank(value) == 2
                and isinstance(parts[0], syntax.Number)
                and parts[0].digits.isdecimal()
            ):
                parts = [syntax.Number(node.span, digit) for digit in parts[0].digits]
            value = algebra.entry_of(self, value, indices(self, parts), node)
        return raised(self, value, node.sup, node) if node.sup else value
