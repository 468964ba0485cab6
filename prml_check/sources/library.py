"""Ids, and what `uses` refers to."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from prml_check.model import Derivation, InputError, Problem
from prml_check.sources.collection import Collection, yaml_files_directly_in
from prml_check.sources.spelling import did_you_mean

_USES = re.compile(r"""(^|[{,])\s*+["']?uses["']?\s?:""")
_MAX_HINTS = 20  # each compares an id with every other


@dataclass(eq=False)
class Linked:
    """A derivation with the derivations that it uses directly."""

    derivation: Derivation
    uses: list[Linked] = field(default_factory=list)

    def library(self) -> dict[str, Derivation]:
        """Everything that it uses, transitively."""
        found: dict[str, Derivation] = {}
        waiting = list(self.uses)
        while waiting:
            used = waiting.pop()
            known = found.get(used.derivation.id)
            if known is None:
                found[used.derivation.id] = used.derivation
                waiting += used.uses
            elif known is not used.derivation:
                raise InputError(
                    self.derivation.file, self.derivation.line, _ambiguity(known, used.derivation)
                )
        return found


class Linker:
    """Looks an id up in the folder of the file that uses it, and then in the other files given."""

    def __init__(self, given: Collection) -> None:
        self.problems: list[Problem] = []
        self.order: list[Linked] = []  # everything linked, each after what it uses
        self._given = given
        self._neighbours = Collection(given.settings)
        self._searched: set[str] = set()
        self._by_id: dict[str, list[Linked]] = defaultdict(list)
        self._by_scope: dict[str, dict[str, list[Linked]]] = defaultdict(lambda: defaultdict(list))
        self._linked: dict[int, Linked] = {}  # by the identity of a given derivation
        self._sound: dict[Linked, bool] = {}
        for derivation in given.derivations:
            self._enter(derivation)

    def link(self, wanted: Iterable[Derivation]) -> list[Linked]:
        """Those of the wanted derivations whose `uses` can be followed. The others become problems."""
        candidates = dict.fromkeys(self._linked.get(id(derivation)) for derivation in wanted)
        return [linked for linked in candidates if linked and self._follow(linked)]

    def _enter(self, derivation: Derivation) -> None:
        namesakes = self._by_scope[_scope(derivation)][derivation.id]
        if namesakes and not derivation.from_document:
            first = namesakes[0].derivation
            message = f"duplicate id `{first.id}`, already at {first.file}:{first.line}; give each its own"
            self.problems.append(Problem(derivation.file, derivation.line, message))
            return
        linked = self._linked[id(derivation)] = Linked(derivation)
        namesakes.append(linked)
        if not derivation.from_document:
            self._by_id[derivation.id].append(linked)

    def _follow(self, root: Linked) -> bool:
        """Depth first, without recursion: a chain of `uses` may be as long as a book."""
        path: dict[Linked, Iterator[str]] = {} if root in self._sound else {root: iter(root.derivation.uses)}
        while path:
            user = next(reversed(path))
            try:
                if (name := next(path[user], None)) is None:
                    self._sound[user] = True
                    self.order.append(path.popitem()[0])
                    continue
                used = self._find(name, user.derivation)
                if used in path:
                    ids = [linked.derivation.id for linked in path][list(path).index(used) :]
                    cycle = " -> ".join([*ids, name])
                    raise self._fault(user.derivation, f"a cycle of `uses`: {cycle}; remove one of them")
                if self._sound.get(used) is False:
                    raise self._fault(user.derivation, _unloadable(name))
            except InputError as error:
                self._give_up(list(path), error.problem)
                break
            user.uses.append(used)
            if used not in self._sound:
                path[used] = iter(used.derivation.uses)
        return self._sound[root]

    def _give_up(self, path: list[Linked], cause: Problem) -> None:
        self.problems.append(cause)
        self._sound.update(dict.fromkeys(path, False))
        for user, used in pairwise(path):
            self.problems.append(self._fault(user.derivation, _unloadable(used.derivation.id)).problem)

    def _find(self, name: str, user: Derivation) -> Linked:
        nearby = self._by_scope[_scope(user)]
        if name not in nearby and not user.from_document:
            self._search_folder(Path(user.file).parent)
        match nearby.get(name) or self._by_id.get(name):
            case [only]:
                return only
            case [first, second, *_]:
                raise self._fault(user, _ambiguity(first.derivation, second.derivation))
        for problem in (*self._given.problems, *self._neighbours.problems):
            if os.path.splitext(os.path.basename(problem.file))[0] == name:
                self.problems.append(problem)
                raise self._fault(user, _unloadable(name))
        others = (other for other in nearby if other != user.id and len(self.problems) < _MAX_HINTS)
        hint = did_you_mean(name, others) or "; add its file, or correct the id"
        raise self._fault(
            user, f"`uses` names `{name}`, but no derivation given or in this folder has that id{hint}"
        )

    def _search_folder(self, folder: Path) -> None:
        scope = os.path.abspath(folder)
        if scope in self._searched or self._given.tracked_only:
            return
        self._searched.add(scope)
        known = len(self._neighbours.derivations)
        for path in yaml_files_directly_in(folder):
            if not self._given.has(path):
                self._neighbours.add_file(path, skip_other_yaml=True)
        for derivation in self._neighbours.derivations[known:]:
            self._by_scope[scope][derivation.id].append(Linked(derivation))

    def _fault(self, user: Derivation, message: str) -> InputError:
        """An error at the derivation's `uses` key."""
        lines = (self._given.sources.get(user.file) or self._neighbours.sources[user.file]).lines
        below = range(user.line, len(lines) + 1)
        return InputError(
            user.file, next((n for n in below if _USES.search(lines[n - 1])), user.line), message
        )


def _ambiguity(first: Derivation, second: Derivation) -> str:
    places = f"{first.file}:{first.line} and {second.file}:{second.line}"
    return f"`uses` leads to two derivations with the id `{first.id}`, at {places}; rename one"


def _scope(derivation: Derivation) -> str:
    """Where an id is unique: in a document, or in a folder of derivation files."""
    file = os.path.abspath(derivation.file)
    return file if derivation.from_document else os.path.dirname(file)


def _unloadable(name: str) -> str:
    return f"`uses` names `{name}`, which can't be loaded; mend that first"
