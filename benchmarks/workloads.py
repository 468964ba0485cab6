"""Generated inputs of any size, for the speed benchmark. No two of their derivations are the same."""

from pathlib import Path

# Each is sound for every positive integer K.
CHAINS = (
    (r"(x + K)^2 - (x - K)^2", r"x^2 + 2 \cdot K x + K^2 - (x^2 - 2 \cdot K x + K^2)", r"4 \cdot K x"),
    (r"\sum_{n=1}^N (x_n + K)", r"\sum_{n=1}^N x_n + \sum_{n=1}^N K", r"\sum_{n=1}^N x_n + K N"),
    (r"\mathbb{E}[K x + y]", r"\mathbb{E}[K x] + \mathbb{E}[y]", r"K \mathbb{E}[x] + \mathbb{E}[y]"),
    (
        r"(\mathbf{a} + K \mathbf{b})^T \mathbf{c}",
        r"\mathbf{a}^T \mathbf{c} + K \mathbf{b}^T \mathbf{c}",
        r"\mathbf{c}^T \mathbf{a} + K \mathbf{c}^T \mathbf{b}",
    ),
    (r"\frac{d}{dx} \ln(x^2 + K)", r"\frac{1}{x^2 + K} \frac{d}{dx}(x^2 + K)", r"\frac{2x}{x^2 + K}"),
    (r"\int p(x) (f(x) + K) dx", r"\int p(x) f(x) dx + K \int p(x) dx", r"\int p(x) f(x) dx + K"),
)


def rows(number: int) -> list[str]:
    first, *rest = (line.replace("K", str(number + 2)) for line in CHAINS[number % len(CHAINS)])
    return [first, *(f"= {line}" for line in rest)]


def write_derivations(folder: Path, count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        _write_steps(folder / f"d{number}.yaml", rows(number))
    return folder


def write_chain(file: Path, length: int) -> Path:
    _write_steps(file, ["(x + y)^2", *(f"= (x + y + {n})(x + y - {n}) + {n * n}" for n in range(1, length))])
    return file


def write_document(file: Path, displays: int, first: int = 0) -> Path:
    parts = []
    for number in range(first, first + displays):
        if number % 10 == 0:
            parts.append(f"## Section {number // 10}")
        body = " \\\\\n&".join(rows(number))
        parts.append(f"We go on as follows.\n\n$$\n\\begin{{aligned}}\n{body}\n\\end{{aligned}}\n$$")
    file.write_text("\n\n".join(parts) + "\n", encoding="utf-8")
    return file


def write_book(folder: Path, displays: int, chapters: int = 50) -> Path:
    folder.mkdir()
    each = displays // chapters
    for chapter in range(chapters):
        write_document(folder / f"chapter-{chapter}.md", each, first=chapter * each)
    return folder


def _write_steps(file: Path, steps: list[str]) -> None:
    file.write_text("steps:\n" + "".join(f"  - {step}\n" for step in steps), encoding="utf-8")
