"""Moving cells until equations hold, or until a gap changes sign."""

from collections.abc import Callable
from dataclasses import dataclass

from flint import arb, arb_mat, ctx

from prml_check.numeric.balls import column, diagonal, has_zero, identity, magnitude, two_to
from prml_check.numeric.failures import NoValueError
from prml_check.numeric.instance import Cell, Instance

MOST_STEPS = 40
PROBE = two_to(-48)  # the step for slopes
LEAST_DAMPING = two_to(-80)  # keeps equations that repeat each other from making the system singular
CONVERGED = two_to(-56)


@dataclass
class Landscape:
    """`residuals` as a function of some cells. It leaves the instance at the last point asked for."""

    instance: Instance
    cells: list[Cell]
    residuals: Callable[[], list[arb]]

    def here(self) -> list[arb]:
        return [self.instance.values[cell].mid() for cell in self.cells]

    def move(self, point: list[arb]) -> bool:
        domains = self.instance.domains
        if not all(domains[cell].admits(x) for cell, x in zip(self.cells, point, strict=True)):
            return False
        for cell, x in zip(self.cells, point, strict=True):
            self.instance.set(cell, x)
        return True

    def at(self, point: list[arb]) -> arb_mat | None:
        try:
            return column(self.residuals()) if self.move(point) else None
        except NoValueError:
            return None

    def rooms(self, point: list[arb]) -> list[arb]:
        return [self.instance.domains[cell].room(x) for cell, x in zip(self.cells, point, strict=True)]

    def slopes(self, point: list[arb], value: arb_mat, rooms: list[arb], probe: arb) -> list[list[arb]]:
        """For each cell, the change in each residual per unit of the cell's room."""
        found = []
        for k, room in enumerate(rooms):
            for step in probe, -probe:
                moved = self.at([*point[:k], (point[k] + step * room).mid(), *point[k + 1 :]])
                if moved is not None and moved.nrows() == value.nrows():
                    change = moved - value
                    precise = magnitude(change) > 256 * max(x.rad() for x in change.entries())
                    noise = 0 if precise else 1
                    found.append(
                        [arb(0) if noise and has_zero(x) else x.mid() / step for x in change.entries()]
                    )
                    break
            else:
                found.append([arb(0)] * value.nrows())
        return found


def _shifted(point: list[arb], step: list[arb], factor: arb | float) -> list[arb]:
    """A number that all but cancels is taken to be heading for zero."""
    moved = [(x - factor * change).mid() for x, change in zip(point, step, strict=True)]
    return [arb(0) if abs(new) < abs(old) * 2.0**-40 else new for old, new in zip(point, moved, strict=True)]


class _Model:
    """The residuals as a linear function of the cells, each equation scaled to a largest slope of 1."""

    def __init__(self, slopes: list[list[arb]], rooms: list[arb], probe: arb) -> None:
        """The slopes err by about `probe`, so a direction as flat as that is not followed."""
        rows = arb_mat(slopes).transpose()
        self.scaling = diagonal([_reciprocal(max(map(abs, row))) for row in rows.tolist()])
        self.jacobian = (self.scaling * rows).mid()
        transposed = self.jacobian.transpose()
        gram = transposed * self.jacobian + identity(len(rooms)) * max(LEAST_DAMPING, min(probe, PROBE) * 64)
        self.inverse = (gram.solve(transposed, algorithm="approx") * self.scaling).mid()
        self.rooms = diagonal(rooms)

    def step(self, value: arb_mat) -> list[arb]:
        """The shortest that removes as much of the residuals as any can."""
        return (self.rooms * (self.inverse * value)).entries()

    def distance(self, value: arb_mat) -> arb:
        scaled = (self.scaling * value).mid()
        return (scaled.transpose() * scaled)[0, 0].sqrt().mid()

    def is_promising(self, value: arb_mat) -> bool:
        left_over = self.scaling * value - self.jacobian * (self.inverse * value)
        return bool(magnitude(left_over) <= self.distance(value) / 2)


def _reciprocal(x: arb) -> arb:
    return (1 / x).mid() if x > 0 else arb(0)


def solve(landscape: Landscape) -> bool:
    """Damped Gauss-Newton. On success the cells are balls around the root, which the caller must check."""
    point = landscape.here()
    value = landscape.at(point)
    aim = two_to(landscape.instance.accuracy - ctx.prec)
    model, last_size, setbacks, is_multiple = None, arb(1), 0, False
    for _ in range(MOST_STEPS):
        if value is None or setbacks > 4:
            return False
        if all(x.is_zero() for x in value.entries()):
            return True
        if model is None:
            rooms = landscape.rooms(point)
            noise = max(x.rad() for x in value.entries()).sqrt().mid()
            probe = max(min(PROBE, (last_size * last_size).mid()), min(noise, two_to(-16)))
            try:
                model = _Model(landscape.slopes(point, value, rooms, probe), rooms, probe)
            except ZeroDivisionError:  # an infinite slope
                return False
            setbacks += 0 if model.is_promising(value) else 2
        step, distance = model.step(value), model.distance(value)
        size = magnitude(column(step))
        if all(map(has_zero, step)) or size < aim:
            break
        # Steps that shrink by (m − 1)/m approach a root of multiplicity m.
        multiplicity = round(float(1 / (1 - size / last_size))) if size < last_size * 0.9 else 1
        for factor in dict.fromkeys((multiplicity, 1, 1 / 2, 1 / 4, 1 / 16, 1 / 64)):
            trial = _shifted(point, step, factor)
            there = landscape.at(trial)
            if there is not None and there.nrows() == value.nrows():
                remaining = model.distance(there)
                if remaining < distance * (1 / 16 if factor > 1 else 1):
                    break
        else:
            break
        setbacks += factor < 1 / 2
        is_multiple |= factor > 1
        point, value, last_size = trial, there, size
        if factor != 1 or not remaining < distance * 2.0**-12:
            model = None
    else:
        return False
    if is_multiple:  # The slopes fade into the noise there, so the last step may be far too short.
        size = max(size, min(last_size, CONVERGED / 2))
    closed = [landscape.instance.domains[cell].closed for cell in landscape.cells]
    balls = [
        x if x.is_zero() and 0 in ends else x + arb(0, size * 256)
        for x, ends in zip(point, closed, strict=True)
    ]
    return bool(size < CONVERGED) and landscape.move(balls)


def descend(landscape: Landscape, steps: int, settle: Callable[[], bool] = lambda: True) -> bool:
    """Until the one residual is negative. After each move, `settle` may adjust the instance or veto it."""
    instance = landscape.instance
    value = landscape.at(landscape.here())
    for _ in range(steps):
        if value is None or value[0, 0] < 0:
            break
        point, before = landscape.here(), dict(instance.values)
        rooms = landscape.rooms(point)
        gradient = [slope[0] for slope in landscape.slopes(point, value, rooms, two_to(-24))]
        norm = sum((slope * slope for slope in gradient), arb(0))
        if not norm > 0:
            return False
        # The step that would close the gap, but never more than a few times a cell's room.
        length = min((value[0, 0] / norm).abs_upper() or two_to(-8), (8 / norm.sqrt()).abs_upper())
        step = [length * slope * room for slope, room in zip(gradient, rooms, strict=True)]
        for factor in 1.3 + 0.6 * instance.random.random(), 1.02, 1 / 2, 1 / 8, 1 / 64:
            if landscape.move(_shifted(point, step, factor)) and settle():
                there = landscape.at([instance.values[cell] for cell in landscape.cells])
                if there is not None and there[0, 0] < value[0, 0]:
                    break
            for cell, old in before.items():
                instance.set(cell, old)
        else:
            return False
        value = there
    return value is not None and bool(value[0, 0] < 0)
