"""The error for a file that could mean several things, with the settings for each meaning."""

import os
from collections.abc import Callable, Mapping

from dicebook.errors import SETTINGS, DicebookError, setting

_MOST_ANSWERS = 16


class Answer:
    """The settings that choose one meaning. It prints as the user would write them.

    >>> print(Answer(column="Points", names="none"))
    column='Points', names='none'
    """

    def __init__(self, **settings: str) -> None:
        self.settings = settings

    def __str__(self) -> str:
        between = " " if SETTINGS in os.environ else ", "
        return between.join(setting(name, value) for name, value in self.settings.items())


class Question(DicebookError):
    """A `problem`, what each answer `means`, and a view of the file's `columns`."""

    def __init__(
        self, problem: str, means: Mapping[Answer, str] | None = None, columns: str = ""
    ) -> None:
        self.problem, self.means = problem, means or {}
        answers = [f"  {answer}   {meaning}" for answer, meaning in self.means.items()]
        super().__init__("\n".join([problem, *answers, columns]).rstrip())

    def with_next(self, attempt: Callable[[Answer], object]) -> "Question":
        """This question and those that an `attempt` with each answer would meet, asked as one."""
        problems, means = [self.problem], {}
        for answer, meaning in self.means.items():
            following = _question_of(attempt, answer)
            if not following or following.problem == self.problem:
                means[answer] = meaning
                continue
            problems.append(following.problem)
            for then, also in following.means.items():
                means[Answer(**answer.settings | then.settings)] = f"{meaning}; {also}"
        if len(means) > _MOST_ANSWERS:
            return self
        return Question("\n".join(dict.fromkeys(problems)), means)


def _question_of(attempt: Callable[[Answer], object], answer: Answer) -> Question | None:
    try:
        attempt(answer)
    except DicebookError as error:
        if isinstance(error, Question) and error.means:
            return error
    return None
