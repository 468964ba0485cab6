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
from prml_check.sources.collection import YAML_SUFFIXES, Collection
from prml_check.sources.discovery import natural_order
from prml_check.sources.spelling import did_you_mean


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
                clash = (
                    f"two derivations with the id `{known.id}`, in {known.file} and {used.derivation.file}"
                )
                raise InputError(self.derivation.file, self.derivation.line, f"this uses {clash}; rename one")
        return found


class Linker:
    """Looks an id up in the folder of the file that uses it, and then in the other files given."""

    def __init__(self, given: Collection) -> None:
        self.problems: list[Problem] = []
        self.neighbours = Collection(given.settings)
        self.order: list[Linked] = []  # everything linked, each after what it uses
        self._given = given
        self._by_id: dict[str, list[Linked]] = defaultdict(list)
        self._by_place: dict[tuple[str, str], Linked] = {}
        self._searched: set[str] = set()
        self._sound: dict[Linked, bool] = {}
        self._unique = [linked for derivation in given.derivations if (linked := self._enter(derivation))]

    def link(self, wanted: Iterable[Derivation]) -> list[Linked]:
        """Those of the wanted derivations whose `uses` can be followed. The others become problems."""
        identities = set(map(id, wanted))
        return [
            linked for linked in self._unique if id(linked.derivation) in identities and self._follow(linked)
        ]

    def _enter(self, derivation: Derivation) -> Linked | None:
        linked = Linked(derivation)
        first = self._by_place.setdefault((_scope(derivation), derivation.id), linked).derivation
        if first is not derivation and not derivation.from_document:
            message = f"duplicate id `{derivation.id}`, already at {first.file}:{first.line}; give each its own `id`"
            self.problems.append(Problem(derivation.file, derivation.line, message))
            return None
        if not derivation.from_document:
            self._by_id[derivation.id].append(linked)
        return linked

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
        place = (_scope(user), name)
        if place not in self._by_place and not user.from_document:
            self._search_folder(Path(user.file).parent)
        if place in self._by_place:
            return self._by_place[place]
        match self._by_id.get(name, []):
            case [only]:
                return only
            case [first, second, *_]:
                files = f"{first.derivation.file} and {second.derivation.file}"
                raise self._fault(user, f"`uses` names `{name}`, which is the id in both {files}; rename one")
        for problem in (*self._given.problems, *self.neighbours.problems):
            if Path(problem.file).stem == name:
                self.problems.append(problem)
                raise self._fault(user, _unloadable(name))
        ids = (other for scope, other in self._by_place if scope == place[0] and other != user.id)
        hint = did_you_mean(name, ids) or "; add its file, or correct the id"
        raise self._fault(
            user, f"`uses` names `{name}`, but no derivation here or in this folder has that id{hint}"
        )

    def _search_folder(self, folder: Path) -> None:
        scope = os.path.abspath(folder)
        if scope in self._searched or self._given.tracked_only:
            return
        self._searched.add(scope)
        known = len(self.neighbours.derivations)
        for path in sorted(folder.glob("*"), key=lambda path: natural_order(path.name)):
            if path.name.lower().endswith(YAML_SUFFIXES) and not self._given.has(path) and path.is_file():
                self.neighbours.add_file(path, skip_other_yaml=True)
        for derivation in self.neighbours.derivations[known:]:
            self._by_place.setdefault((scope, derivation.id), Linked(derivation))

    def _fault(self, user: Derivation, message: str) -> InputError:
        """An error at the derivation's `uses` key."""
        text = (self._given.sources.get(user.file) or self.neighbours.sources[user.file]).text
        lines = enumerate(text.split("\n")[user.line - 1 :], user.line)
        line = next(
            (number for number, line in lines if re.search(r"""(^|[{,])\s*["']?uses\W*:""", line)), user.line
        )
        return InputError(user.file, line, message)


def _scope(derivation: Derivation) -> str:
    """Where an id is unique: in a document, or in a folder of derivation files."""
    file = os.path.abspath(derivation.file)
    return file if derivation.from_document else os.path.dirname(file)


def _unloadable(name: str) -> str:
    return f"`uses` names `{name}`, which can't be loaded; mend that first"
