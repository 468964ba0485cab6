"""Commands of common packages, in plain LaTeX. An author's own definition overrides them."""

import re

from prml_check.model import Macro

_BODIES = {
    # physics
    "abs": r"\left|#1\right|",
    "absolutevalue": r"\left|#1\right|",
    "norm": r"\left\|#1\right\|",
    "vb": r"\boldsymbol{#1}",
    "vectorbold": r"\boldsymbol{#1}",
    "va": r"\vec{#1}",
    "vu": r"\hat{\boldsymbol{#1}}",
    "vdot": r"\cdot",
    "cross": r"\times",
    "grad": r"\nabla",
    "laplacian": r"\nabla^2",
    "order": r"O\left(#1\right)",
    "ev": r"\left\langle #1\right\rangle",
    "expval": r"\left\langle #1\right\rangle",
    "pqty": r"\left(#1\right)",
    "bqty": r"\left[#1\right]",
    "Bqty": r"\left\{#1\right\}",
    "vqty": r"\left|#1\right|",
    "pmqty": r"\begin{pmatrix}#1\end{pmatrix}",
    "bmqty": r"\begin{bmatrix}#1\end{bmatrix}",
    "vmqty": r"\begin{vmatrix}#1\end{vmatrix}",
    "flatfrac": r"\frac{#1}{#2}",
    "qq": r"\quad\text{#1}\quad",
    "qc": r",\quad",
    **{"q" + word: rf"\quad\text{{{word}}}\quad" for word in ["and", "or", "if", "for", "otherwise"]},
    **{name: rf"\operatorname{{{name}}}" for name in ["tr", "Tr", "rank", "erf"]},
    # nicefrac, xfrac, commath, cancel, upgreek
    "nicefrac": r"\frac{#1}{#2}",
    "sfrac": r"\frac{#1}{#2}",
    "dif": r"\mathrm{d}",
    "cancel": "{#1}",
    "bcancel": "{#1}",
    "xcancel": "{#1}",
    "cancelto": "{#2}",
    # KaTeX and MediaWiki
    **{name: rf"\mathbb{{{name}}}" for name in "RNZ"},
    "part": r"\partial",
    "infin": r"\infty",
    "lang": r"\langle",
    "rang": r"\rangle",
    "rarr": r"\rightarrow",
    "larr": r"\leftarrow",
    "Rarr": r"\Rightarrow",
    "Lrarr": r"\Leftrightarrow",
    "Harr": r"\Leftrightarrow",
    "plusmn": r"\pm",
    "isin": r"\in",
    "sdot": r"\cdot",
    "reals": r"\mathbb{R}",
    "argmax": r"\operatorname{argmax}",
    "argmin": r"\operatorname{argmin}",
    # What definitions are wrapped in
    "ensuremath": "#1",
    "xspace": "",
    "protect": "",
    "relax": "",
    # Nearly always defined with TeX that can't be followed, and always to this effect
    "independent": r"\perp",
    "indep": r"\perp",
}

COMMANDS = {
    "\\" + name: Macro("\\" + name, max(map(int, re.findall(r"#(\d)", body)), default=0), body)
    for name, body in _BODIES.items()
} | {r"\mathchoice": Macro(r"\mathchoice", 4, "{#1}")}

# What these mean in a document that defines them out of sight: in a class file, or a site's configuration.
USUAL = {
    "\\" + name: Macro("\\" + name, 0, body)
    for names, body in {
        "E EE Exp": r"\mathbb{E}",
        "VAR": r"\operatorname{Var}",
        "COV": r"\operatorname{Cov}",
        "Prob prob PP": r"\Pr",
        "KL": r"\operatorname{KL}",
        "RR Real Reals": r"\mathbb{R}",
        "eps": r"\epsilon",
        "ds": "",
        "sign sgn": r"\operatorname{sign}",
        "d ud": r"\,\mathrm{d}",
    }.items()
    for name in names.split()
}


def _derivative(d: str) -> dict[str, str]:
    return {
        "{": rf"\frac{{{d}}}{{{d} #1}}",
        "{{": rf"\frac{{{d} #1}}{{{d} #2}}",
        "{{{": rf"\frac{{{d}^2 #1}}{{{d} #2 {d} #3}}",
        "[{": rf"\frac{{{d}^{{#1}}}}{{{d} #2^{{#1}}}}",
        "[{{": rf"\frac{{{d}^{{#1}} #2}}{{{d} #3^{{#1}}}}",
    }


# Commands whose meaning depends on the brackets that follow them.
OVERLOADED = {
    r"\dv": _derivative(r"\mathrm{d}"),
    r"\pdv": _derivative(r"\partial"),
    r"\fdv": _derivative(r"\delta"),
    r"\dd": {"": r"\,\mathrm{d}", "{": r"\,\mathrm{d}#1\,", "[{": r"\,\mathrm{d}^{#1}#2\,"},
    r"\qty": {"": "", "{": r"\left\{#1\right\}"},
    r"\eval": {"{": r"\left.#1\right|"},
    r"\mqty": {
        "{": r"\begin{matrix}#1\end{matrix}",
        "(": r"\begin{pmatrix}#1\end{pmatrix}",
        "[": r"\begin{bmatrix}#1\end{bmatrix}",
    },
}
