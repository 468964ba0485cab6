# These run the tools of the checkout's own .venv, so that a change to the checker is tried on the shipped set.
repos:
  - repo: local
    hooks:
      - id: prml-check
        name: prml-check
        language: system
        entry: .venv/bin/prml-check hook --allow-errata
        pass_filenames: false
        always_run: true
      - id: ruff-check
        name: ruff check
        language: system
        entry: .venv/bin/ruff check
        types: [python]
      - id: ruff-format
        name: ruff format
        language: system
        entry: .venv/bin/ruff format --check
        types: [python]
