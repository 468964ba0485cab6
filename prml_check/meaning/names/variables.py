"""Which symbols of a derivation are random variables, and which are parameters of its distributions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from prml_check.latex.syntax import Factors, Group, Number, Relations, Syntax
from prml_check.maths.expr import Trait
from prml_check.meaning.names.forms import (
    arguments,
    base_of,
    conjuncts,
    factors,
    is_bracket,
    is_compound_event,
    listed,
    range_variables,
    scripts_of,
    sides_of_bar,
    sign_of,
    text_of,
    unwrapped,
)
from prml_check.meaning.names.lexicon import CLASSES, Ref
from prml_check.meaning.names.links import EQUALS, Given, Link, links_of
from prml_check.meaning.names.measures import borrowed_measures, variables_in_label
from prml_check.meaning.names.notation import MEASURES, MOMENTS, OPERATORS, distribution_name
from prml_check.meaning.names.survey import Survey, head_of, stacked_in


@dataclass
class Use:
    """One `p(...)`."""

    measure: str
    over: tuple[Syntax, ...]
    given: tuple[Syntax, ...]


class Variables:
    def __init__(self, survey: Survey, givens: Sequence[Given]) -> None:
        self.survey = survey
        self.uses: list[Use] = []
        self.random = {name for name, kind in survey.declared.items() if Trait.RANDOM in kind.traits}
        self.random |= {name for name, ref in survey.refs.items() if Trait.RANDOM in survey.kind(ref).traits}
        self.inferred: list[str] = []
        self.slots: dict[str, Ref] = {}  # a symbol that is a value of another: x of X, z' of z
        self.enumerated: set[str] = set()  # families that list the states of one variable: C_k
        self.events: set[str] = set()  # letters that are combined as sets: A ∪ B
        self._averaged: list[set[str]] = []
        links = [link for given in givens for link in given.links]
        self._independences = [link for link in links if link.sign == "⊥"]
        self._drawn = {survey.name(listed(link.left)[0]) for link in links if link.sign == "∼"}
        laws = [side for link in links if link.sign == "∼" for side in (link.left, link.right)]
        self.in_laws = survey.lexicon.names(*laws)
        self._conditions: set[str] = set()
        self._outside: set[str] = set()
        self._barred = {
            name for name, calls in survey.calls.items() if any("|" in call.separators for call in calls)
        }
        self._borrowed = borrowed_measures(survey)
        for tree in survey.trees:
            self._visit(tree, inside=False)
        self._settle(givens)

    def measure(self, ref: Ref, call: Group) -> str:
        """The joint that this bracket is a probability of, or ""."""
        if distribution_name(ref.written.letter) or self.operator(ref, call):
            return ""
        symbol, kind = ref.written, self.survey.kind(ref)
        measure = MEASURES.get(symbol.stem)
        if kind.rank or (ref.name in self.survey.declared or symbol.stem in self.survey.declared):
            return measure if measure and Trait.DENSITY in kind.traits and "|" in call.separators else ""
        measure = measure or self._borrowed.get(ref.name)
        if measure and not call.separators and text_of(call.items[0]).startswith("e^"):
            return ""
        if not measure:
            is_plain = ref.name not in self._barred or ref.name in self.survey.defined_functions
            return "" if is_plain else ref.name
        sums = any(self._is_arithmetic(part) for part in call.items)
        if symbol.primes or (sums and not call.separators and ref.name in self.survey.values):
            return ""
        return measure + self._variant(ref, call)

    def _is_arithmetic(self, item: Syntax) -> bool:
        return not isinstance(item, Relations) and not self.survey.ref(item)

    def _variant(self, ref: Ref, call: Group) -> str:
        """`p_{data}` and `p_1` are other joints; `p_X(x)`, `p_θ(x)` and `q_j(z_j)` are not."""
        sub = ref.written.sub
        if not sub:
            return ""
        mentioned = {name.lower() for name in self.survey.lexicon.names(call)}
        own = {
            name.lower()
            for part in listed(sub)
            for item in factors(part)
            for name in self.survey.lexicon.names(item)
        }
        if (
            variables_in_label(self.survey, ref)
            or self.is_parameter_label(sub)
            or (own and own <= mentioned)
            or (own and own <= set("xyz"))
        ):
            return ""
        return "_" + text_of(sub)

    def is_parameter_label(self, sub: Syntax) -> bool:
        ref = self.survey.ref(sub)
        return ref is not None and ref.written.letter.text in "θϕφψλβηwΘ"

    def operator(self, ref: Ref, call: Group) -> str:
        """What a name before this bracket means in `notation.OPERATORS`, or ""."""
        symbol = ref.written
        meaning = OPERATORS.get(ref.name) or OPERATORS.get(symbol.stem, "")
        meaning = "divergence" if symbol.stem == "D" and "‖" in call.separators else meaning
        if symbol.stem in self.survey.declared or symbol.primes:
            return ""
        if meaning == "information" and len(call.items) < 2:
            return ""
        if len(symbol.stem) > 1 or symbol.letter.font in ("upright", "blackboard") or meaning == "divergence":
            return meaning
        if call.opening == "[":
            return meaning if symbol.stem != "h" and not self._is_plain_value(ref) else ""
        capitals = any(name[0].isupper() for name in self.survey.lexicon.names(call))
        known = bool(self.survey.lexicon.names(call) & self.random) and symbol.stem != "h"
        is_function = ref.name in self.survey.defined_functions and not capitals
        known = known or all(text_of(item) in (*MEASURES, "Q") for item in call.items)
        known = known or (ref.name == "E" and self._is_called_on_a_square(ref))
        return meaning if (capitals or known) and not is_function and not self._is_plain_value(ref) else ""

    def _is_called_on_a_square(self, ref: Ref) -> bool:
        """As an expectation often is, and an error function hardly ever."""
        items = (item for call in self.survey.calls.get(ref.name, []) for item in call.items)
        return any((power := scripts_of(item)[1]) and text_of(power) == "2" for item in items)

    def is_builtin(self, head: Syntax, call: Group | None) -> bool:
        """Whether this is a `p(...)`, an `E[...]` or the like, which always has a meaning."""
        ref = self.survey.ref(head)
        return bool(ref and call and (self.operator(ref, call) or self.measure(ref, call)))

    def _is_plain_value(self, ref: Ref) -> bool:
        return ref.name in self.survey.uncalled

    def _visit(self, node: Syntax, inside: bool) -> None:
        if ref := self.survey.ref(node):
            self._outside |= set() if inside else {ref.name}
            if ref.written.power:
                self._visit(ref.written.power, inside)
            return
        for link in links_of(node) if isinstance(node, Relations) else ():
            if link.sign == "∼":
                self._note_draws(link)
                self.random.update(map(self.survey.name, sides_of_bar(as_list(link.left))[0]))
        parts, skip = node.parts(), False
        if is_bracket(node, "⟨") and len(parts) == 1:
            self._averaged.append(self._values_in(node))
            inside = True
        for at, part in enumerate(parts):
            call = arguments(parts[at + 1]) if isinstance(node, Factors) and at + 1 < len(parts) else None
            if not skip:
                skip = bool(call and self._note_call(part, call, parts[:at], inside))
                self._visit(part, inside)
            else:
                skip = False

    def _note_draws(self, link: Link) -> None:
        """In `z_l ∼ p(z)` each z_l is a value of z."""
        member, source = self.survey.ref(listed(link.left)[0]), self.survey.ref(factors(link.right)[0])
        if member and member.index and source and source.written.stem in MEASURES:
            self.slots[member.name] = self._whole(member)
            self.random.add(self.slots[member.name].name)

    def _whole(self, member: Ref) -> Ref:
        return self.survey.lexicon.name(member.written._replace(sub=None, upper=None, power=None))

    def _note_call(self, head: Syntax, call: Group, before: Sequence[Syntax], inside: bool) -> bool:
        """Returns whether the bracket has been visited."""
        ref = self.survey.ref(head)
        if ref is None:
            return False
        left, right = (conjuncts(side) for side in sides_of_bar(call))
        meaning, sub = self.operator(ref, call), ref.written.sub
        if measure := self.measure(ref, call):
            label = (sub,) if sub and self.is_parameter_label(sub) else ()
            self.uses.append(Use(measure, left, right + label))
            self._note_states(left, before)
            for variable in variables_in_label(self.survey, ref):
                self.survey.refs.setdefault(variable.name, variable)
                self.random.add(variable.name)
            return False
        if meaning in MOMENTS:
            self._averaged.append(set().union(*map(self._values_in, left)))
            self._conditions.update(self.survey.name(variable_of(item)) for item in right)
            if sub:
                self._visit(sub, inside=True)
                names = {self.survey.name(item) for part in listed(sub) for item in factors(part)}
                self._conditions |= names & self._averaged[-1]
            self._visit(call, inside=True)
            return True
        if meaning in ("entropy", "information"):
            names = {self.survey.name(variable_of(item)) for item in call.items}
            self.random |= {name for name in names if name not in (*MEASURES, "Q")}
        return False

    def _values_in(self, node: Syntax) -> set[str]:
        ref = self.survey.ref(node)
        parts = ([ref.written.power] if ref.written.power else []) if ref else node.parts()
        return ({ref.name} if ref else set()).union(*map(self._values_in, parts))

    def _note_states(self, over: Sequence[Syntax], before: Sequence[Syntax]) -> None:
        """`p(C_k)`, and `p(x_i)` as a factor of a sum over i, are of one variable in its k-th state."""
        subs = [sub for item in before if sign_of(item) == "∑" and (sub := scripts_of(item)[0])]
        summed = {text_of(variable) for sub in subs for variable in range_variables(sub)}
        direct = not any(text_of(base_of(item)) in ("ln", "log", "∏") for item in before)
        for ref in filter(None, map(self.survey.ref, over)):
            weighted = len(ref.index) == 1 and text_of(ref.index[0]) in summed and direct
            if len(ref.index) == 1 and (ref.written.stem in CLASSES or weighted):
                self.enumerated.add(ref.name)

    def _settle(self, givens: Sequence[Given]) -> None:
        name = self.survey.name
        behind_bar = {name(item) for use in self.uses for item in use.given}
        self.random |= self._conditions - behind_bar
        for link in self._independences:
            sides = (*listed(link.left), *sides_of_bar(as_list(link.right))[0])
            self.random |= {name(item) for side in sides for item in listed(side)} - behind_bar
        explicit = set(self.random)
        for use in self.uses:
            stated = [item for item in use.over + use.given if isinstance(item, Relations)]
            explicit |= {name(variable_of(item)) for item in stated}
            self.random |= {name(variable_of(item)) for item in (*use.over, *stated)}
        stems = {ref.written.stem for ref in self.survey.refs.values() if ref.name in self.random}
        self.random |= {
            ref.name
            for ref in self.survey.refs.values()
            if ref.written.stem in stems and set(ref.name) & set(":<≤")
        }
        self._find_events()
        self._find_samples()
        self.random.discard("")
        for link in self.survey.equations:
            blocks = [ref for cell in stacked_in(link.right) if (ref := self.survey.ref(cell))]
            if name(link.left) in self.random:
                self.random |= {block.name for block in blocks if not block.index}
        self._find_slots(explicit | set().union(*self._averaged), explicit)
        self.enumerated = {name for name in self.enumerated if not self._is_sequence(name)} - explicit
        self._find_capitals(explicit | set().union(*self._averaged))
        self.random = (self.random - self.enumerated) | {name[:-1] for name in self.enumerated}
        self._infer(givens)

    def _find_capitals(self, candidates: set[str]) -> None:
        """Beside H(X) or E[X], the x_i of `p(x_i)` are the values of X."""
        for family in sorted(self.enumerated):
            capital = family[:-1].upper()
            if family.islower() and capital in candidates and capital in self.survey.refs:
                self.slots[family] = self.survey.refs[capital]
                self.enumerated.discard(family)
                self.random = (self.random - {family}) | {capital}

    def _find_events(self) -> None:
        items = [item for use in self.uses for item in use.over + use.given]
        if any(map(is_compound_event, items)):
            names = {
                ref.written.letter.text if "\u0304" in ref.name else ref.name
                for item in items
                for ref in self.survey.lexicon.refs(item)
            }
            self.events = {name for name in names if name[0].isupper() and name not in self.enumerated}
            self.random |= self.events

    def _find_samples(self) -> None:
        """Where p(x) is given and p(x_n) is not, x_n is a value of x."""
        heads = [
            head for link in self.survey.equations if (head := head_of(link.left)) and self.is_builtin(*head)
        ]
        stated = {self.survey.name(item) for _, call in heads if call for item in sides_of_bar(call)[0]}
        for family in sorted(self.random.intersection(self.survey.subscripts) - stated):
            whole = self._whole(self.survey.refs[family])
            if whole.name in stated and not self._is_sequence(family) and family not in self._drawn:
                self.slots[family] = whole
                self.random.discard(family)
                self.enumerated.discard(family)

    def shifts_givens(self, stem: str) -> bool:
        """Whether an independence about this sequence is stated at other places than the steps reach."""
        names = self.survey.lexicon.refs
        stated = [
            ref for link in self._independences for side in (link.left, link.right) for ref in names(side)
        ]
        used = [ref for use in self.uses for item in use.over + use.given for ref in names(item)]
        places = [
            {text_of(ref.index[0]) for ref in refs if ref.index and ref.written.stem == stem}
            for refs in (stated, used)
        ]
        return any(ref.written.stem == stem for ref in stated) and not places[1] <= places[0]

    def _is_sequence(self, family: str) -> bool:
        """Whether two members meet in one `p(...)`, or one is summed over: then each is a variable."""
        counts = (
            [self.survey.name(item) for item in use.over + use.given].count(family) for use in self.uses
        )
        integrated = family in map(self.survey.name, self.survey.integrated)
        return integrated or family in self.survey.summed_whole or any(count > 1 for count in counts)

    def _find_slots(self, candidates: set[str], explicit: set[str]) -> None:
        together = [
            {self.survey.name(variable_of(item)) for item in use.over + use.given} for use in self.uses
        ]
        for name in sorted(set().union(*together) - explicit - {"", *self.slots}):
            symbol = self.survey.refs[name].written if name in self.survey.refs else None
            if symbol is None:
                continue
            plain = text_of(symbol.letter) + name[len(symbol.stem) + symbol.primes :]
            capital = text_of(symbol.letter).upper() + name[len(symbol.stem) + symbol.primes :]
            for other, known in ((capital, candidates), (plain, self.random)):
                apart = not any({name, other} <= names for names in together)
                if other != name and other in known and other in self.survey.refs and apart:
                    self.slots[name] = self.survey.refs[other]
                    self.random = (self.random - {name}) | {other}
                    break

    def _infer(self, givens: Sequence[Given]) -> None:
        """Under an E with nothing random, whatever never stands outside one is taken to be; or else X."""
        built_from = {
            self.survey.name(head[0]): self._values_in(link.right)
            - (self._values_in(head[1]) if head[1] else set())
            for given in givens
            for link in given.links
            if link.sign in EQUALS and (head := head_of(link.left)) and not self.is_builtin(*head)
        }
        in_definitions = set().union(*built_from.values())
        for names in self._averaged:
            for _ in built_from:
                names = names.union(*(built_from.get(name, ()) for name in names))
            if not names & (self.random - set(self.inferred)):
                candidates = [name for name in sorted(names - set(built_from)) if self._may_be_random(name)]
                hidden = [name for name in candidates if name not in self._outside or name in in_definitions]
                usual = [
                    name
                    for name in hidden
                    if self.survey.refs[name].written.letter.text.lower() in "xyztεuvw"
                ]
                are_capitals = all(
                    name in "XYZ" and not self.survey.kind(self.survey.refs[name]).rank for name in candidates
                )
                chosen = usual or hidden or candidates * are_capitals
                self.inferred += [name for name in chosen if name not in self.inferred]
        self.random.update(self.inferred)

    def _may_be_random(self, name: str) -> bool:
        ref = self.survey.refs.get(name)
        if ref is None or name in ("e", "π", "𝐈") or len(ref.written.letter.text) > 1:
            return False
        kind = self.survey.kind(ref)
        fixed = kind.constant or kind.function or name in self.survey.counts or name in self.survey.integers
        return name in self.survey.values and ref.written.stem not in OPERATORS and not fixed

    def is_variable(self, name: str) -> bool:
        """Whether this is a random variable, or stands for a value of one."""
        return name in self.random or name in self.slots or name in self.enumerated

    def values_of(self, name: str) -> list[Syntax]:
        """What a random variable is set to in each `p(...)`."""
        items = [item for use in self.uses for item in use.over + use.given]
        stated = [
            link.right
            for item in items
            for link in links_of(item)
            if link.sign == "=" and self.survey.name(link.left) == name
        ]
        return stated + [
            item for item in items if (slot := self.slots.get(self.survey.name(item))) and slot.name == name
        ]

    def parameters(self, measure: str) -> dict[str, Syntax]:
        """One mention of each parameter of a joint."""
        found: dict[str, Syntax] = {}
        for use in self.uses:
            for item in use.given if use.measure == measure else ():
                if key := self.parameter_key(item, use.given):
                    ref = self.survey.ref(item)
                    is_plain = ref is not None and ref.name == key
                    found[key] = item if is_plain or key not in found else found[key]
        return {key: mention for key, mention in found.items() if key != "#"}

    def parameter_key(self, item: Syntax, siblings: Sequence[Syntax] = ()) -> str:
        """θ, θ^{old} and θ + ε are values of one parameter. Empty for what is no parameter."""
        refs = list(self.survey.lexicon.refs(item))
        if isinstance(item, Relations) or not refs or self.is_variable(refs[0].name):
            return "" if refs or not isinstance(item, Number) else "#"
        if any(
            self.is_builtin(head, arguments(tail))
            for node in item.walk()
            for head, tail in pairwise(factors(node))
        ):
            return ""  # it would be defined by the joint that it is a parameter of
        letter = text_of(refs[0].written.letter)
        others = [other for node in siblings if node is not item and (other := self.survey.ref(node))]
        return refs[0].name if any(text_of(other.written.letter) == letter for other in others) else letter


def variable_of(item: Syntax) -> Syntax:
    """The X of `X = x`."""
    item = unwrapped(item)
    if not isinstance(item, Relations):
        return item
    return item.operands[1] if len(item.operands) == 3 else item.operands[0]


def as_list(node: Syntax) -> Group:
    return node if isinstance(node, Group) and not node.opening else Group(node.span, "", "", (node,))
