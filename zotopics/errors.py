"""Errors that reach the user."""


class UserError(Exception):
    """Something the user can mend. Every client shows both parts, and no traceback."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem, remedy)
        self.problem = problem
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.problem} {self.remedy}"


class UnavailableError(UserError):
    """A source or service cannot be reached just now. Trying again later may work."""
