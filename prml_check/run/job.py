"""From collected files to a report: link, look in the cache, and check the rest."""

from collections.abc import Callable, Sequence
from contextlib import closing

from prml_check.model import Checked, Derivation, Problem, Report
from prml_check.run.cache import Cache, Results
from prml_check.run.keys import keys_of
from prml_check.sources.collection import Collection
from prml_check.sources.library import Linked, Linker

OnProgress = Callable[[int, int], None]  # steps done, and to do in all


def check_collection(
    collection: Collection,
    cache: Cache,
    *,
    only: Sequence[Derivation] | None = None,
    jobs: int | None = None,
    on_progress: OnProgress = lambda done, total: None,
) -> Report:
    linker = Linker(collection)
    wanted = linker.link(collection.derivations if only is None else only)
    keys = keys_of(linker.order)
    answers: dict[Linked, Results | Problem] = {
        linked: results for linked in wanted if (results := cache.get(keys[linked])) is not None
    }
    if missing := [linked for linked in wanted if linked not in answers]:
        from prml_check.run.pool import Pool

        with closing(Pool(jobs=jobs).check(missing, on_progress)) as outcomes:
            for linked, answer, repeatable in outcomes:
                answers[linked] = answer
                if repeatable and not isinstance(answer, Problem):
                    cache.put(keys[linked], answer)
        cache.prune()

    checked, problems = [], [*collection.problems, *linker.problems]
    for linked in wanted:
        derivation, answer = linked.derivation, answers[linked]
        if not isinstance(answer, Problem):
            checked.append(Checked(derivation, answer))
            continue
        problems.append(answer)
        if answer.file != derivation.file:
            message = f"`{derivation.id}` uses a derivation that has an error; mend {answer.file} first"
            problems.append(Problem(derivation.file, derivation.line, message))
    return Report(tuple(checked), tuple(dict.fromkeys(problems)))
