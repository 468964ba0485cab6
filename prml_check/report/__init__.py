"""Views of one result: text, JSON, GitHub annotations, HTML and patches."""
