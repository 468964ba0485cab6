"""Every rule that a proof may cite, with the condition under which it is applied."""

from enum import Enum


class Rule(Enum):
    def __init__(self, title: str, condition: str) -> None:
        self.title = title
        self.condition = condition

    ALGEBRA = "algebra", "denominators are nonzero, as both sides are defined"
    FRACTIONS = "common denominator", "denominators are nonzero, as both sides are defined"
    LOGARITHMS = "laws of logarithms", "ln(ab) is read as ln∣a∣ + ln∣b∣"
    POWERS = "laws of powers", "a non-integer power splits only over nonnegative factors"
    ABSOLUTE_VALUE = "absolute value", "the bars go only where the sign is known"
    FUNCTION = "definition of a function", "a binomial's integer top is nonnegative"
    TRIGONOMETRY = "trigonometric identities", "none"
    GAMMA = "recurrence of Γ", "the argument is not a pole"
    CASES = "case distinction", "every case is proved"

    SUM_LINEARITY = "linearity of the sum", "only factors free of the index move out"
    INTEGRAL_LINEARITY = "linearity of the integral", "only factors free of the variable move out"
    RENAMING = "renaming a bound variable", "the new name is not in use"
    FUBINI = (
        "exchanging sums and integrals",
        "all but one are finite sums, or the integrand is bounded on a box or has an unknown function",
    )
    COUNTING = "sum of a constant", "the number of terms is known not to be negative"
    WRITING_OUT = "writing out the terms", "the limits differ by a small number"
    SHIFT = "shifting the index", "the sum is finite, or is shifted as a whole"
    SPLITTING = "splitting the range", "no range has a negative length"
    TRIANGLE = "triangular sum", "the two triangles make up a square"
    DELTA = "Kronecker delta", "the index that is picked lies in the range"
    POWER_SUM = "sum of powers", "the number of terms is known not to be negative"
    SERIES = "geometric, exponential or binomial series", "a geometric ratio lies between −1 and 1"
    PRODUCT = "laws of products", "the number of factors is known not to be negative"
    INDUCTION = "induction", "on a positive integer that is no size and that no given in use mentions"

    TRANSPOSE = "laws of the transpose", "only a symmetric matrix or a scalar is its own transpose"
    INVERSE = "matrix inverse", "only square factors are inverted one by one"
    RANK_ONE = "Sherman-Morrison formula", "the matrix that is updated is invertible"
    MATRIX_EQUATIONS = "multiplying out matrix inverses and equations", "scalar divisors are nonzero"
    TRACE = "cyclic property of the trace", "none"
    DETERMINANT = "laws of determinants", "only square factors split off"
    DETERMINANT_LEMMA = "matrix determinant lemma", "the matrix that is updated is invertible"
    ENTRIES = "matrix product by entries", "the index runs over a whole row or column"
    BLOCKS = "block multiplication", "the cuts agree"
    SCHUR = "Schur complement", "the pivot block is invertible"

    DERIVATIVE = "differentiation", "no given is applied to the variable, and nothing jumps"
    LEIBNIZ = "differentiating under the integral", "the integrand has no kink that moves"
    ANTIDERIVATIVE = "fundamental theorem of calculus", "the antiderivative is smooth inside the interval"
    SUBSTITUTION = "change of variable", "the map is smooth, and takes limits to limits"
    PARTS = "integration by parts", "the product is smooth, and has a limit at each end"
    GAUSSIAN = "Gaussian integral", "the quadratic form is negative definite"
    EULER_INTEGRAL = "gamma or beta integral", "the shapes and the rate are positive"
    LIMIT = "limit", "the signs that decide it are known"

    DENSITY = "formula of the distribution", "its parameters are valid, as both sides are defined"
    PRODUCT_RULE = "product rule", "the joint is positive"
    SUM_RULE = "sum rule", "the variable covers its whole space, and occurs in one density only"
    INDEPENDENCE = "independence", "a given states it"
    EXPECTATION = "definition of expectation", "means under an unknown distribution exist"
    MOMENTS = "moments of the distribution", "the moment is finite"
    DRAWS = "independent draws", "equal indices are counted apart"

    EQUATION = "substituting an equation", "what is solved for has a nonzero coefficient"
    MULTIPLE = "multiple of an equation", "only nonzero factors are cancelled"
    CONSTANT = "dropping a constant", "what is dropped is free of the variables"
    SIGNS = "signs of the terms", "known bounds are scaled by nonnegative factors only"
    SQUARE = "completing the square", "the leading coefficient is positive"
    TERMWISE = "comparing term by term", "an integral's limits are in order"
    MONOTONE = "monotonicity", "of exp, or of ln or a square between nonnegative values"
    TANGENT = "tangent bound", "ln u ≤ u − 1, or exp u ≥ 1 + u"
    JENSEN = "Jensen's inequality", "the weights are nonnegative, with a positive total"
    CAUCHY_SCHWARZ = "Cauchy-Schwarz inequality", "the weights are nonnegative"
