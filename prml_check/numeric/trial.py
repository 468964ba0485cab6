"""One attempt at a claim: make an instance of its assumptions, and test the goal there."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from random import Random

from prml_check.maths.expr import ZERO, Apply, Cases, ForAll, Node, Pow, Relation
from prml_check.numeric.atoms import Atom, assumed_atoms, unfold
from prml_check.numeric.domains import DEGENERATE, Style
from prml_check.numeric.evaluate import precision, start, working_bits
from prml_check.numeric.failures import (
    DivergentError,
    ImpreciseError,
    JointGrewError,
    NoValueError,
    StuckError,
    UndefinedError,
)
from prml_check.numeric.instance import Cell, Instance, Role, Rung, Scale
from prml_check.numeric.newton import Landscape, descend
from prml_check.numeric.quantifiers import is_open, is_sampled
from prml_check.numeric.satisfy import Satisfier
from prml_check.numeric.scope import Scope, Work
from prml_check.numeric.statements import Comparison
from prml_check.numeric.survey import Survey

ACCURACIES = (128, 512, 2048, 8192)
MOST_BITS = 20_000  # beyond, a node takes a hundred times as long as the work that it counts for
DOMAIN_TRIES = 16
TRIES_BY_CHANCE = 6  # after which a narrow domain is searched for
WIDEST_WINDOW = 40
DENSE_SAMPLES = 240


@dataclass(frozen=True)
class Plan:
    seed: int
    style: Style = Style.NEAR_ONE
    turn: int | None = 0
    unknown: str | None = None
    start: float = 0
    descend: bool = False  # move towards where the goal's inequality is closest to failing
    on_boundary: bool = False  # make one of the assumed inequalities an equality
    tie: bool = False  # make the goal's sides equal
    binary: bool = False  # give each random variable two values, and no more
    sizes: tuple[tuple[str, int], ...] = ()  # in place of the usual small ones

    @property
    def is_generic(self) -> bool:
        special = self.style in DEGENERATE or self.on_boundary or self.tie
        return not special and self.turn is not None

    @property
    def insists(self) -> bool:
        """Whether it is worth more precision. An extreme instance that is unclear is just dropped."""
        return self.is_generic and self.style in (Style.NEAR_ONE, Style.POSITIVE, Style.UNIT)


class Outcome(Enum):
    AGREED = auto()
    DIFFERED = auto()
    UNDEFINED = auto()  # the goal was, wherever it was tried
    UNSATISFIED = auto()  # the assumptions were
    STUCK = auto()


@dataclass
class Trial:
    survey: Survey
    rung: Rung
    scale: Scale
    plan: Plan
    work: Work
    instance: Instance = field(init=False)
    reason: str = ""
    satisfied: bool = False
    narrowed: bool = False
    divergences: list[tuple[str, Instance]] = field(default_factory=list)  # of one side, beside a finite one
    finite_sides: set[int] = field(default_factory=set)
    branches: set[tuple[Cases, int]] = field(default_factory=set)  # that were taken where it agreed

    def run(self) -> Outcome:
        for accuracy in ACCURACIES if self.plan.insists else ACCURACIES[:1]:
            plan, sizes = self.plan, dict(self.plan.sizes)
            self.instance = Instance(
                self.survey, self.rung, self.scale, Random(plan.seed), plan.style, plan.turn, accuracy, sizes
            )
            if self.reason and working_bits(self.instance) > MOST_BITS:
                break
            try:
                with precision(self.instance):
                    return self._with_whole_joints()
            except StuckError as error:
                self.reason = str(error)
                if not isinstance(error, ImpreciseError):
                    break
        return Outcome.STUCK

    @property
    def is_generic(self) -> bool:
        """A search for a place where both sides can be computed may end at a = 0, which shows nothing."""
        domains, values = self.instance.domains, self.instance.values.items()
        noughts = (cell for cell, value in values if value.is_zero() and cell.role is Role.VALUE)
        zeros = (cell for cell in noughts if not domains[cell].integer)
        return self.plan.is_generic and (bool(self.survey.assumptions) or not any(zeros))

    def _with_whole_joints(self) -> Outcome:
        while True:
            with suppress(JointGrewError):
                return self._attempt()

    def _attempt(self) -> Outcome:
        instance, plan = self.instance, self.plan
        satisfier = Satisfier(instance, self.work, plan.unknown, plan.start)
        for tries in range(DOMAIN_TRIES):
            if not self._prepare(satisfier):
                return Outcome.UNDEFINED if tries else Outcome.UNSATISFIED
            self.satisfied = True
            scope = start(instance, self.work)
            try:
                holds = scope.holds(self.survey.goal)
            except UndefinedError as error:
                self._note_undefined(error, scope)
                gave_up = (satisfier.solved and tries > 2) or (not plan.insists and tries > 1)
                if gave_up or not satisfier.redraw(list(scope.run.read), error.node):
                    break
                # That a/h has a limit where a is 0 shows nothing.
                for cell in scope.run.read if self.divergences else ():
                    instance.nudge(cell)
                if tries >= TRIES_BY_CHANCE:
                    satisfier.extra += self._domain_of(error.node)
                continue
            if not reads_within_window(scope):
                continue
            if holds and plan.descend:
                holds = not self._descend(list(scope.run.read))
            if holds:
                self.branches = scope.run.branches
                return Outcome.AGREED
            return Outcome.DIFFERED if surely_assumed(instance, self.work) else Outcome.UNSATISFIED
        return Outcome.UNDEFINED

    def _domain_of(self, node: Node | None) -> tuple[Atom, ...]:
        """What would define a logarithm or a root that is under no binder."""
        match node:
            case Apply("log", (inner,)) | Pow(inner) if inner.free <= self.survey.goal.free:
                return () if inner.shape else (Atom(Relation(">", inner, ZERO)),)
        return ()

    def _prepare(self, satisfier: Satisfier) -> bool:
        survey, instance, plan = self.survey, self.instance, self.plan
        if not survey.assumptions and not plan.tie and not satisfier.extra:
            return True
        if has_open_facts(survey):
            fit_window(instance, self.work)
        if plan.on_boundary or plan.tie:
            try:
                atoms = (
                    list(unfold(survey.goal, start(instance, self.work)))
                    if plan.tie
                    else assumed_atoms(instance, self.work)
                )
            except UndefinedError:
                return False
            atoms = [atom for atom in atoms if atom.statement.sign in ("<>≠" if plan.tie else "≤≥")]
            if not atoms:
                return False
            atom = instance.random.choice(atoms)
            satisfier.extra = (
                replace(atom, statement=Relation("=", atom.statement.left, atom.statement.right)),
            )
        return satisfier.satisfy()

    def _note_undefined(self, error: UndefinedError, scope: Scope) -> None:
        goal = self.survey.goal
        if scope.run.faintest < 2.0 ** -min(self.instance.accuracy, 1000):
            raise ImpreciseError
        finite = []
        if isinstance(goal, Comparison):
            for k, side in enumerate((goal.left, goal.right)):
                with suppress(NoValueError):
                    scope.value(side)
                    finite.append(k)
        self.finite_sides.update(finite)
        self.narrowed |= self.plan.is_generic and (finite == [0] or self.survey.hypothesis is not None)
        if isinstance(error, DivergentError) and len(finite) == 1:
            self.divergences.append((error.reason, self.instance.copy()))

    def _descend(self, cells: list[Cell]) -> bool:
        """Whether moving the cells makes the goal fail."""
        instance, work, goal = self.instance, self.work, self.survey.goal
        atoms = [atom for atom in unfold(goal, start(instance, work)) if atom.statement.sign in "<≤>≥"]
        cells = [cell for cell in cells if not instance.domains[cell].integer]
        if not atoms or not cells:
            return False
        atom: Atom = instance.random.choice(atoms)
        cells = instance.random.sample(cells, min(len(cells), 12))
        settle = Satisfier(instance, work)
        landscape = Landscape(instance, cells, lambda: [-gap for gap in atom.residuals(instance, work)])
        with suppress(NoValueError):
            if descend(landscape, 12, lambda: settle.satisfy(rounds=3)):
                return not start(instance, work).holds(goal)
        return False


def has_open_facts(survey: Survey) -> bool:
    return any(map(is_open, survey.quantified_facts))


def reads_within_window(scope: Scope) -> bool:
    instance = scope.run.instance
    return not has_open_facts(instance.survey) or all(k in instance.window for k in scope.run.indices)


def fit_window(instance: Instance, work: Work) -> None:
    """Facts about every index are checked at those that the goal reads."""
    scope = start(instance, work)
    for statement in instance.survey.statements:
        if not isinstance(statement, ForAll) or not is_open(statement):
            with suppress(NoValueError):
                scope.value(statement)
    first, last = min(scope.run.indices, default=1), max(scope.run.indices, default=1)
    if last - first > WIDEST_WINDOW:
        raise StuckError("a given about every index can't be checked at so many")
    if range(first, last + 1) != instance.window:
        instance.window = range(first, last + 1)
        instance.joints.clear()


def surely_assumed(instance: Instance, work: Work) -> bool:
    """A counterexample must meet facts about all real numbers at many more of them."""
    if not any(map(is_sampled, instance.survey.quantified_facts)):
        return True
    return all(atom.read(instance, work).holds for atom in assumed_atoms(instance, work, DENSE_SAMPLES))
