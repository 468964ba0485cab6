"""The built-in functions of scalars. A new spelling is a new row."""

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
