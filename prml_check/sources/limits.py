"""How much input is read. Past a limit the answer is a refusal that names it."""

YAML_BYTES = 8 * 2**20
DOCUMENT_BYTES = 64 * 2**20  # notebooks carry their pictures
YAML_DEPTH = 16
FORMULA_CHARACTERS = 50_000
ALIGN_BODY_CHARACTERS = 1_000_000
