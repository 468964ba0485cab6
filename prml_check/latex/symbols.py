"""Every spelling that the reader knows. A new one is a new word in a row."""


def _commands(rows: dict[str, str]) -> dict[str, str]:
    """From {meaning: "spelling ..."} to {spelling: meaning}; a spelling of letters is a command."""
    return {
        ("\\" + word if word.isascii() and word.isalpha() else word): meaning
        for meaning, words in rows.items()
        for word in words.split()
    }


def _names(words: str) -> frozenset[str]:
    return frozenset(_commands({"": words}))


LETTERS = _commands({
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon varepsilon ϵ", "ζ": "zeta",
    "η": "eta", "θ": "theta", "ϑ": "vartheta ϑ", "ι": "iota", "κ": "kappa varkappa", "λ": "lambda",
    "μ": "mu µ", "ν": "nu", "ξ": "xi", "ο": "omicron", "π": "pi", "ϖ": "varpi", "ρ": "rho varrho",
    "σ": "sigma", "ς": "varsigma", "τ": "tau", "υ": "upsilon", "ϕ": "phi ϕ φ", "φ": "varphi", "χ": "chi",
    "ψ": "psi", "ω": "omega", "Γ": "Gamma varGamma", "Δ": "Delta varDelta triangle ∆",
    "Θ": "Theta varTheta", "Λ": "Lambda varLambda", "Ξ": "Xi", "Π": "Pi varPi", "Σ": "Sigma varSigma",
    "Υ": "Upsilon", "Φ": "Phi varPhi", "Ψ": "Psi varPsi", "Ω": "Omega varOmega", "ℓ": "ell ℓ",
    "ħ": "hbar", "i": "imath", "j": "jmath", "∅": "emptyset varnothing ∅",
})  # fmt: skip

SIGNS = _commands({
    "+": "+", "−": "- − – ‐ ‑ —", "±": "pm ±", "∓": "mp ∓", "·": "cdot cdotp centerdot · ⋅ ∙",
    "×": "times ×", "∗": "* ast star ∗ ⋆", "/": "/ slash ∕ ⁄", "÷": "div ÷", "⊙": "odot ⊙",
    "⊗": "otimes ⊗", "⊕": "oplus ⊕", "∘": "circ ∘", "•": "bullet •", "mod": "bmod mod",
    "∑": "sum ∑", "∏": "prod ∏", "∫": "int intop ∫", "∬": "iint ∬", "∭": "iiint ∭", "∮": "oint ∮",
    "∂": "partial ∂", "∇": "nabla triangledown bigtriangledown ∇", "∞": "infty ∞",
    "…": "ldots cdots dots dotsb dotsc dotsm dotsi dotso vdots ddots hdots … ⋯ ⋮ ⋱",
    "⊤": "top intercal ⊤ ⊺", "†": "dagger dag †", "∩": "cap ∩", "∪": "cup ∪", "⋂": "bigcap", "⋃": "bigcup",
    "∖": "setminus backslash smallsetminus ∖", "¬": "neg lnot ¬", "∧": "wedge land ∧", "∨": "vee lor ∨",
    "∃": "exists ∃", "#": r"\#", "%": r"\%",
})  # fmt: skip

RELATIONS = _commands({
    "=": "= ＝", "≔": "coloneqq coloneq triangleq doteq ≔ ≜", "≡": "equiv ≡", "≠": "ne neq ≠",
    "<": "< lt", "≤": "le leq leqslant leqq ≤ ≦ ⩽", ">": "> gt", "≥": "ge geq geqslant geqq ≥ ≧ ⩾",
    "∝": "propto varpropto ∝", "≈": "approx simeq cong approxeq fallingdotseq lesssim gtrsim asymp ≈ ≃ ≅ ≒",
    "∼": "sim thicksim backsim ∼", "⊥": "perp bot Perp upmodels ⊥ ⟂ ⫫", "∈": "in ∈", "∉": "notin ∉",
    "→": "to rightarrow longrightarrow mapsto longmapsto uparrow downarrow searrow nearrow → ⟶",
    "←": "gets leftarrow longleftarrow ←", "≪": "ll ≪", "≫": "gg ≫", "≻": "succ ≻", "⪰": "succeq ⪰",
    "≺": "prec ≺", "⪯": "preceq ⪯", "⊂": "subset subseteq ⊂ ⊆", "⊃": "supset supseteq ⊃ ⊇",
})  # fmt: skip

ARROWS = _commands({
    "⇔": "Leftrightarrow Longleftrightarrow iff leftrightarrow longleftrightarrow Updownarrow ⇔ ⟺ ↔",
    "⇒": "Rightarrow Longrightarrow implies therefore leadsto Downarrow ⇒ ⟹ ∴",
    "⇐": "Leftarrow Longleftarrow impliedby ⇐ ⟸",
})  # fmt: skip

OPENERS = _commands({
    "(": "( lparen lgroup （", "[": "[ lbrack", "{": r"\{ lbrace", "⟨": "langle ⟨ 〈", "⌊": "lfloor ⌊",
    "⌈": "lceil ⌈", "|": "lvert", "‖": "lVert",
})  # fmt: skip
CLOSERS = _commands({
    ")": ") rparen rgroup ）", "]": "] rbrack", "}": r"\} rbrace", "⟩": "rangle ⟩ 〉", "⌋": "rfloor ⌋",
    "⌉": "rceil ⌉", "|": "rvert", "‖": "rVert",
})  # fmt: skip
PARTNERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "|": "|", "‖": "‖", "": ""}
BARS = _commands({"|": "| vert mid ∣ ｜", "‖": r"\| Vert parallel ‖ ∥"})

MARKS = _commands({
    ",": ", ， 、", ";": "; ；", ":": ": colon", ".": ". 。 ．", "!": "!", "'": "' prime ′ ’", "^": "^ sp",
    "_": r"_ \_ sb", "over": "over", "choose": "choose", "frac": "frac dfrac tfrac cfrac nicefrac sfrac",
    "binom": "binom dbinom tbinom", "sqrt": "sqrt √",
})  # fmt: skip

ACCENTS = _commands({
    "hat": "hat widehat \u0302", "bar": "bar overline \u0304 \u0305", "tilde": "tilde widetilde \u0303",
    "dot": "dot mathring \u0307", "ddot": "ddot", "check": "check widecheck", "breve": "breve",
    "underline": "underline",
})  # fmt: skip

FONTS = _commands({
    "bold": "mathbf boldsymbol bm pmb bold symbf mathbfit vec overrightarrow",
    "upright": "mathrm operatorname mathsf mathtt mathup mathit",
    "script": "mathcal mathscr mathfrak", "blackboard": "mathbb mathds mathbbm Bbb",
})  # fmt: skip
FONT_SWITCHES = _commands({"bold": "bf", "upright": "rm sf tt", "script": "cal", "italic": "it"})
TEXTS = _commands({
    "upright": "text textrm textnormal textsf texttt textup textsc textit emph mbox hbox", "bold": "textbf",
})  # fmt: skip

# Commands that print their own name, upright.
OPERATORS = _names(
    "ln log lg exp sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan arccot det dim ker deg "
    "min max inf sup arg argmin argmax lim limsup liminf gcd Pr Tr tr trace diag var Var cov Cov sgn sign erf"
)
# Words that are mathematics even when typed as plain letters, or in \text after a formula.
WORDS = frozenset(name[1:] for name in OPERATORS) - {"lg", "dim", "ker", "deg", "inf", "sup", "arg"} | {
    "const", "constant", "Const", "cst", "KL", "softmax", "sigmoid", "logit", "Trace",
}  # fmt: skip
# Prose that joins two statements, and the link that it makes.
LINKS = {
    **dict.fromkeys(["and", "かつ", "且"], "and"),
    **dict.fromkeys(["or", "または", "或"], "or"),
    **dict.fromkeys(["for", "for all", "for every", "for any", "for each", "if", "when", "where"], "for"),
    **dict.fromkeys(["with", "provided", "whenever", "其中", "ただし"], "for"),
    **dict.fromkeys(
        ["so", "hence", "thus", "therefore", "所以", "因此", "よって", "したがって", "ゆえに"], "⇒"
    ),
}
PROSE_SIGNS = _commands({"for": "forall ∀", "because": "because ∵", "qed": "square blacksquare qed Box ∎"})

IGNORED = _names(
    "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag allowbreak hline "
    "thinspace medspace thickspace enspace negthinspace space newline hfil hfill strut mathstrut relax "
    "qedhere small large Large LARGE tiny scriptsize footnotesize normalsize boldmath protect hdashline "
    r"displaylimits \, \; \: \! \> \/ ~ $ \( \) \[ \]"
) | {" ", "\\ ", "\\\n", "\\\r", "\\\t", "\u200b", "\ufeff", "\u2061", "\u2062"}
IGNORED_WITH_OPTION = _names("displaybreak allowdisplaybreaks linebreak pagebreak nopagebreak")
GAPS = _names("quad qquad")
IGNORED_WITH_ARGUMENT = _names("label tag hspace vspace phantom hphantom vphantom intertext footnote cline")
REFERENCES = _names("eqref ref cref Cref autoref cite textcircled")
# Commands that only decorate their last argument, and the number of arguments before it.
WRAPPERS = {
    **dict.fromkeys(_names("boxed cancel bcancel xcancel smash mathop mathrel mathbin mathord"), 0),
    **dict.fromkeys(_names("mathclap mathllap mathrlap ensuremath lefteqn mathinner substack"), 0),
    **dict.fromkeys(_names("textcolor colorbox cancelto"), 1),
}
BRACES = _names("underbrace overbrace underbracket overbracket")
STACKS = _commands({"^": "overset stackrel", "_": "underset"})
LABELLED_ARROWS = _commands({"→": "xrightarrow", "=": "xlongequal", "⇒": "xRightarrow"})
SIZES = {
    "\\left": "open",
    "\\right": "close",
    "\\middle": "",
    **{
        f"\\{size}{letter}": side
        for size in ("big", "Big", "bigg", "Bigg")
        for letter, side in {"": "", "m": "", "l": "open", "r": "close"}.items()
    },
}

# Environments with cells, and the brackets that they draw.
GRIDS = {
    "matrix": "", "smallmatrix": "", "array": "", "subarray": "", "pmatrix": "(", "bmatrix": "[",
    "Bmatrix": "{", "vmatrix": "|", "Vmatrix": "‖", "psmallmatrix": "(", "bsmallmatrix": "[",
    "cases": "", "dcases": "", "rcases": "",
}  # fmt: skip
ALIGNMENTS = frozenset(
    ["align", "aligned", "alignat", "alignedat", "flalign", "split", "gather", "gathered", "equation",
     "eqnarray", "multline", "multlined", "displaymath"]
)  # fmt: skip

COMMANDS = frozenset(
    name
    for table in (LETTERS, SIGNS, RELATIONS, ARROWS, OPENERS, CLOSERS, BARS, MARKS, ACCENTS, FONTS, TEXTS,
                  OPERATORS, GAPS, SIZES, BRACES)
    for name in table
    if name.startswith("\\")
)  # fmt: skip
