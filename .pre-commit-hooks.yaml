- id: prml-check
  name: prml-check
  description: Checks the derivation files under equations/.
  language: python
  # A change or a deletion can break a derivation in another file, so all are checked, mostly from the cache.
  entry: prml-check hook --allow-errata
  files: ^equations/.*\.ya?ml$
  always_run: true
  require_serial: true

- id: prml-check-documents
  name: prml-check (documents)
  description: Checks the mathematics in Markdown, LaTeX, notebook, text and HTML files.
  language: python
  entry: prml-check check
  files: (?i)\.(md|markdown|qmd|rmd|tex|ipynb|txt|html?)$
  require_serial: true
