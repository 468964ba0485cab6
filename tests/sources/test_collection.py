from pathlib import Path

import pytest

from prml_check.model import InputError
from prml_check.settings import load_settings
from prml_check.sources.collection import Collection
from prml_check.sources.library import Linker

STEPS = "steps:\n  - σ\n  - = σ\n"


def collect(*paths):
    collection = Collection(load_settings(Path.cwd()))
    collection.add_paths(map(Path, paths))
    return collection


def files(*paths):
    collection = collect(*paths)
    assert collection.problems == []
    return [derivation.file for derivation in collection.derivations]


def link(*paths):
    collection = collect(*paths)
    linker = Linker(collection)
    linked = linker.link(collection.derivations)
    return {each.derivation.id: each for each in linked}, linker.problems


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_encodings_and_line_ends_give_the_clean_result(project, encoding, newline):
    project.write("a b.yml", STEPS)
    clean = collect("a b.yml").derivations
    project.write("a b.yml", STEPS.replace("\n", newline).encode(encoding))
    assert collect("a b.yml").derivations == clean != []


@pytest.mark.parametrize(
    ("name", "content", "line", "words"),
    [
        ("a.yaml", STEPS.encode("shift-jis"), 2, "save it as UTF-8"),
        ("a.yaml", b"#" * 9 * 2**20, 1, "size limit of 8 MiB"),
        ("a.pdf", b"%PDF", 1, "unknown file type"),
    ],
    ids=["encoding", "size", "type"],
)
def test_a_file_that_cannot_be_read_spares_the_others(project, name, content, line, words):
    project.write(name, content)
    project.write("good.yaml", STEPS)
    collection = collect(name, "good.yaml")
    (problem,) = collection.problems
    assert (problem.file, problem.line, len(collection.derivations)) == (name, line, 1)
    assert words in problem.message


def test_a_folder_is_read_once_in_natural_order_without_other_yaml(project):
    for name in ("1.10.yaml", "1.9-1.yaml", "1.9.yaml", "sub/2.YML", ".hidden/3.yaml", "node_modules/4.yaml"):
        project.write(name, STEPS)
    project.write("mkdocs.yml", "site_name: Café".encode("latin-1"))
    project.write("ci.yaml", "steps:\n  - script: make")
    assert files(".", "1.9.yaml") == ["1.9.yaml", "1.9-1.yaml", "1.10.yaml", "sub/2.YML"]


def test_what_git_ignores_is_skipped_unless_named(project):
    project.git("init")
    project.write(".gitignore", "build/\n")
    for name in ("kept.yaml", "gone.yaml", "build/made.yaml", "inner/own.yaml"):
        project.write(name, STEPS)
    project.git("init", "inner")
    project.git("add", "gone.yaml")
    Path("gone.yaml").unlink()
    assert files(".") == ["inner/own.yaml", "kept.yaml"]
    assert files("build") == ["build/made.yaml"]


@pytest.mark.parametrize(
    "pattern", ["drafts", "drafts/", "old*", "notes/drafts", "**/drafts/**", "./notes/*"]
)
def test_exclude(project, pattern):
    project.write("pyproject.toml", f'[tool.prml-check]\nexclude = ["{pattern}"]')
    project.write("notes/drafts/old.yaml", STEPS)
    project.write("new.yaml", STEPS)
    assert files(".", "notes/drafts/old.yaml") == ["new.yaml"]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("exlude = []", "did you mean `exclude`"),
        ("strict = 'yes'", "true or false"),
        ("exclude = 'a'", "list of strings"),
        ("macros = ['none.tex']", "none.tex"),
        ("strict = ", "invalid TOML"),
    ],
)
def test_faulty_settings(project, setting, words):
    project.write("pyproject.toml", f"[tool.prml-check]\n\n{setting}\n")
    with pytest.raises(InputError, match=words) as raised:
        load_settings(project.root)
    assert raised.value.problem.line == 3


def test_macro_files_serve_derivation_files_too(project):
    project.write("pyproject.toml", "[tool.prml-check]\nmacros = ['m.tex']")
    project.write("m.tex", r"\newcommand{\sq}[1]{#1^2}")
    project.write("a.yaml", STEPS)
    assert [macro.body for macro in collect("a.yaml").derivations[0].macros] == ["#1^2"]


def test_uses_reaches_the_folder_and_the_other_files_given(project):
    project.write("one/a.yaml", "uses: b, far\n" + STEPS)
    project.write("one/several.yaml", "id: b\nuses: c\n" + STEPS + "---\nid: c\n" + STEPS)
    project.write("one/faulty.yaml", "steps: [")
    project.write("two/far.yaml", STEPS)
    linked, problems = link("one/a.yaml", "two")
    assert (list(linked), problems) == (["a", "far"], [])
    assert sorted(linked["a"].library()) == ["b", "c", "far"]


def test_an_id_is_unique_in_its_folder(project):
    for name in ("one/a.yaml", "one/b.yaml", "two/a.yaml"):
        project.write(name, "id: same\n" + STEPS)
    project.write("user.yaml", "uses: same\n" + STEPS)
    duplicate, ambiguous = link(".")[1]
    assert duplicate.file == "one/b.yaml" and "already at one/a.yaml:1" in duplicate.message
    assert ambiguous.file == "user.yaml" and "one/a.yaml:1 and two/a.yaml:1" in ambiguous.message


def test_a_dangling_id_stops_its_users_only(project):
    project.write("a.yaml", "uses: b\n" + STEPS)
    project.write("b.yaml", STEPS + "uses: lema\n")
    project.write("lemma.yaml", STEPS)
    linked, (dangling, user) = link(".")
    assert list(linked) == ["lemma"]
    assert (dangling.file, dangling.line, user.file) == ("b.yaml", 4, "a.yaml")
    assert "did you mean `lemma`" in dangling.message


def test_a_cycle_is_spelt_out(project):
    project.write("a.yaml", "uses: b\n" + STEPS)
    project.write("b.yaml", "uses: a\n" + STEPS)
    linked, problems = link("a.yaml")
    assert not linked and "a -> b -> a" in problems[0].message


def test_a_long_chain_of_uses_needs_no_recursion(project):
    project.write(
        "a.yaml", "".join(f"id: {n}\nuses: {n + 1}\n{STEPS}---\n" for n in range(2000)) + "id: 2000\n" + STEPS
    )
    assert len(link("a.yaml")[0]["0"].library()) == 2000
