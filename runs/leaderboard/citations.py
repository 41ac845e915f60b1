"""BibTeX for a board and for a run, and the names of their downloads. Each says which versions gave the scores."""

import re
from datetime import date
from urllib.parse import quote

from django.utils.text import slugify

from benchmarks.models import ProblemSet
from runs.leaderboard.boards import Edition
from runs.leaderboard.paper_tables import LATEX
from runs.models import Run
from runs.strategies import title_of
from runs.versions import llmexec_version

# BibTeX counts braces even after a backslash, so one in a name would end its field.
BIBTEX = str.maketrans(LATEX | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"})


def _bibtex(key: str, title: str, note: str, url: str, year: int) -> str:
    address = quote(url, safe=":/?&=@")
    fields = {
        "key": "llmexec",
        "title": f"{{{' '.join(title.split()).translate(BIBTEX)}}}",
        "year": str(year),
        "howpublished": f"\\url{{{address}}}",
        "note": note.translate(BIBTEX),
    }
    return "\n".join([f"@misc{{{key},", *(f"  {name} = {{{text}}}," for name, text in fields.items()), "}"])


def cite_board(problem_set: ProblemSet, edition: Edition, url: str, today: date) -> str:
    note = f"Set {problem_set}, prompts {edition.prompt}, grader {edition.grader}, llmexec {llmexec_version()}."
    key = f"llmexec-{problem_set.slug}-v{problem_set.version}"
    return _bibtex(key, f"The llmexec leaderboard for {problem_set.title}", f"{note} Accessed {today}", url, today.year)


def cite_run(run: Run, url: str) -> str:
    entry, day = run.entry, date_of(run)
    prompts = f"prompts {entry.prompt_version}" if entry.prompt_version else "its own prompts"
    note = f"Set {entry.problem_set}, {prompts}, grader {entry.grader_version}, llmexec {run.llmexec_version}. {day}"
    title = f"{entry} on {entry.problem_set.title} ({title_of(entry.strategy)}): llmexec run {run}"
    return _bibtex(f"llmexec-run-{run}", title, note, url, day.year)


def date_of(run: Run) -> date:
    """The day on which it ended or, until then, began."""
    return (run.stopped_at if run.is_complete and run.stopped_at else run.created_at).date()


def _file_name(problem_set: ProblemSet, subject: str, prompt: int, grader: int, day: date) -> str:
    prompts = f"prompts{prompt}" if prompt else "own-prompts"
    return f"{problem_set.slug}-v{problem_set.version}_{subject}_{prompts}-grader{grader}_{day}"


def board_file_name(problem_set: ProblemSet, edition: Edition, today: date) -> str:
    return _file_name(problem_set, "board", edition.prompt, edition.grader, today)


def run_file_name(run: Run) -> str:
    entry = run.entry
    model = slugify(re.sub(r"\W+", "-", str(entry)))[:80] or "model"
    subject = f"{model}_{entry.strategy}"
    return f"{_file_name(entry.problem_set, subject, entry.prompt_version, entry.grader_version, date_of(run))}_{run}"
