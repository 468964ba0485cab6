"""How a fault of our own reaches the user: as a message, not a traceback."""

import os


def is_debugging() -> bool:
    return bool(os.environ.get("PRML_CHECK_DEBUG"))


def describe_internal_error(error: Exception) -> str:
    if is_debugging():
        import traceback

        traceback.print_exception(error)
    return f"internal error in the checker ({type(error).__name__}: {str(error)[:200]})"
